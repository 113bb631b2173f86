"""Pairing, agreement and dataset formats as plain Python. Nothing here imports Django."""
