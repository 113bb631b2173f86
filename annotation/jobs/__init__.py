"""The kinds of job. Importing a module registers them."""

from annotation.jobs import blindness, pairs, releases, samples

__all__ = ["blindness", "pairs", "releases", "samples"]
