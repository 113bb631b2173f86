"""The labels that datasets use."""

from typing import NamedTuple

SAME = "same"
DIFFERENT = "different"
PAIR_LABELS = (SAME, DIFFERENT)

DUREL_VOTES = {"1": DIFFERENT, "2": DIFFERENT, "3": SAME, "4": SAME}
"""The final label that each degree of DURel's scale counts for."""
DUREL_LABELS = tuple(DUREL_VOTES)


class LabelMix(NamedTuple):
    """How many items have each label."""

    same: int
    different: int


OTHER_NAMES = ("other", "egyéb", "u")
"""What sense-tagged data calls the sense "other". No listed sense may have such a name."""
