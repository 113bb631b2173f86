"""The two ways in which valid parameters can fail on a corpus. A sweep keeps both as results."""

from huwic_base.errors import BadInput, TooLarge


class CapReached(TooLarge):
    """The graph or its cliques outgrew a stated limit."""


class NothingToCompare(BadInput):
    """The thresholds leave no adjective, or nothing to describe the adjectives by."""
