"""Measurements of speed, memory and quality. `python -m benchmarks --help` says how to run them."""
