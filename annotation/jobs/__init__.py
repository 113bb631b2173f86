"""The kinds of job. Importing a module registers them."""

from annotation.jobs import pairs, releases, samples

__all__ = ["pairs", "releases", "samples"]
