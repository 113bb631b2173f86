"""Measurements of how good the results are, which need real text."""
