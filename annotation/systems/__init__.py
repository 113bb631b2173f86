"""Scoring systems against a release, keeping them, and the table of their results."""
