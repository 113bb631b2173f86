"""Which items say something about a presupposed label, and when they speak against it."""

from annotation.core.campaigns.resolution import Resolution

SETTLED_BY_PEOPLE = [
    Resolution.UNANIMOUS.value,
    Resolution.SINGLE.value,
    Resolution.ADJUDICATED.value,
]
SETTLED = [*SETTLED_BY_PEOPLE, Resolution.TIE_BREAK.value]

MIN_OVERTURNED = 3
"""A distinction is flagged once so many of its settled items went against it..."""
MIN_OVERTURNED_SHARE = 0.5
"""...and they are more than this share of them."""
