"""What a person may be allowed to do in a campaign."""

from enum import Enum, auto


class Right(Enum):
    """One thing that a person may do in a campaign."""

    ANNOTATE = auto()
    ADJUDICATE = auto()
    MANAGE = auto()
    """People, settings and state."""
    PREPARE = auto()
    """Look through, change and add items, presupposed labels included."""
    DEFINE = auto()
    """Add words to a lexical sample and change their senses, which its annotators see anyway."""
    SEE_RESULTS = auto()
    """Others' answers, and whatever is computed from them."""
    RELEASE = auto()
