"""The labels of sentence pairs, and what each one says about the dataset's question."""

SAME = "same"
DIFFERENT = "different"
PAIR_LABELS = (SAME, DIFFERENT)

UNDECIDED = "undecided"
BAD_EXAMPLE = "bad"
ABSTENTIONS = (UNDECIDED, BAD_EXAMPLE)
"""They send an item to the adjudicator, and are missing values for agreement."""

DUREL_LABELS = ("1", "2", "3", "4")
_FINAL_OF_DUREL = {"1": DIFFERENT, "2": DIFFERENT, "3": SAME, "4": SAME}


def as_final(label: str) -> str:
    """The final label that an answer votes for.

    >>> as_final("2"), as_final("3"), as_final("same")
    ('different', 'same', 'same')
    """
    return _FINAL_OF_DUREL.get(label, label)
