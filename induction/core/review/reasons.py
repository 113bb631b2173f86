"""Stock reasons for rejecting or merging a sense. They are stored and exported in English."""

from huwic_base.i18n import gettext as _
from huwic_base.i18n import gettext_noop
from induction.core.review.rules import Rule

OFFERED = {
    Rule.SINGLE_NOUN: gettext_noop("A single noun (3.a)"),
    Rule.VAGUE_NOUN: gettext_noop("Only vague nouns (3.b)"),
    Rule.COUNTER_EXAMPLE: gettext_noop("Counter-examples (3.c)"),
    Rule.UNSUPPORTED: gettext_noop("The nouns do not support it (3.d)"),
    "topic": gettext_noop("Another topic, not another meaning"),
    "noise": gettext_noop("A tagging error or a spelling variant"),
}
"""The reasons that the dialog offers, each under the rule that it cites."""
TOO_FEW_NOUNS = gettext_noop("Too few nouns (3.a, 3.b)")
NO_NOUNS = gettext_noop("No nouns of its own")
IN_BULK = gettext_noop("Rejected in bulk")
MERGED = gettext_noop("Merged into sense {id}")


def translated(reason: str) -> str:
    """A stock reason in the reader's language, and any other as it was typed."""
    if reason in (*OFFERED.values(), TOO_FEW_NOUNS, NO_NOUNS, IN_BULK):
        return _(reason)
    target = reason.rpartition(" ")[2]
    return _(MERGED).format(id=target) if reason == MERGED.format(id=target) else reason
