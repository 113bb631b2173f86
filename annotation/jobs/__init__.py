"""The kinds of job. Importing a module registers them."""

from annotation.jobs import pairs, releases

__all__ = ["pairs", "releases"]
