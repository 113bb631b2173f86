"""The kinds of job. Importing a module registers them."""

from induction.jobs import corpora

__all__ = ["corpora"]
