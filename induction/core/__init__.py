"""Sense induction as plain Python. Nothing here imports Django."""
