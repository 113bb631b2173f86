"""The two ways in which sound parameters can fail a corpus. A sweep plots both as results."""

from huwic_base.errors import BadInput, TooLarge


class CapReached(TooLarge):
    """The graph or its cliques outgrew a stated limit."""


class NothingToCompare(BadInput):
    """The thresholds leave no adjective, or nothing to describe the adjectives by."""
