"""The answers that give no label, whatever the task."""

UNDECIDED = "undecided"
BAD_EXAMPLE = "bad"
ABSTENTIONS = (UNDECIDED, BAD_EXAMPLE)
"""They send an item to the adjudicator, and are missing values for agreement."""
