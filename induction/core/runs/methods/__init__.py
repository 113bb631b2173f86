"""The ways to find candidates: a module for each, and `registry.py`, which lists them."""
