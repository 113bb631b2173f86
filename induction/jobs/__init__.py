"""The kinds of job. Importing a module registers them."""

from induction.jobs import corpora, runs, vectors

__all__ = ["corpora", "runs", "vectors"]
