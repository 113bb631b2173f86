"""The Django project, the `huwic` command and the private servers."""

__version__ = "0.1.0"
