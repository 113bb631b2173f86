"""The labels of Word-in-Context data."""

SAME = "same"
DIFFERENT = "different"
PAIR_LABELS = (SAME, DIFFERENT)

DUREL_VOTES = {"1": DIFFERENT, "2": DIFFERENT, "3": SAME, "4": SAME}
"""The final label that each degree of DURel's scale counts for."""
DUREL_LABELS = tuple(DUREL_VOTES)
