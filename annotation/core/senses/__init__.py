"""Lexical-sample sense tagging, after Vincze et al. (2008)."""
