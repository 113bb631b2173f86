"""Runs and sweeps, which find candidate senses."""
