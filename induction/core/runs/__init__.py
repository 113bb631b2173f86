"""Runs: a method applied to a corpus.

`pipeline.py` makes a run, `methods/` has the methods, and `paper/` has the algorithms of Héja and
Ligeti-Nagy (2022).
"""
