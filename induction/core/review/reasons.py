"""Stock reasons for rejecting or merging a sense. They are stored and exported in English."""

from huwic_base.i18n import gettext as _
from huwic_base.i18n import gettext_noop
from induction.core.corpus.collocates import PARTS_OF_SPEECH
from induction.core.corpus.wording import reworded, worded_noop
from induction.core.review.rules import Rule

OFFERED = {
    Rule.SINGLE_NOUN: worded_noop("A single noun (3.a)"),
    Rule.VAGUE_NOUN: worded_noop("Only vague nouns (3.b)"),
    Rule.COUNTER_EXAMPLE: gettext_noop("Counter-examples (3.c)"),
    Rule.UNSUPPORTED: worded_noop("The nouns do not support it (3.d)"),
    "topic": gettext_noop("Another topic, not another meaning"),
    "noise": gettext_noop("A tagging error or a spelling variant"),
}
"""The reasons that the dialog offers, each under the rule that it cites."""
TOO_FEW_NOUNS = worded_noop("Too few nouns (3.a, 3.b)")
NO_NOUNS = worded_noop("No nouns of its own")
IN_BULK = gettext_noop("Rejected in bulk")
REPLACED = gettext_noop("Replaced by a model's suggestion")
MERGED = gettext_noop("Merged into sense {id}")
_STOCK = {
    reworded(reason, pos)
    for reason in (*OFFERED.values(), TOO_FEW_NOUNS, NO_NOUNS, IN_BULK, REPLACED)
    for pos in PARTS_OF_SPEECH
}


def offered(pos: str) -> dict[str, str]:
    """`OFFERED`, as it is stored for the words of a part of speech."""
    return {rule: reworded(reason, pos) for rule, reason in OFFERED.items()}


def translated(reason: str) -> str:
    """A stock reason in the reader's language, and any other as it was typed."""
    if reason in _STOCK:
        return _(reason)
    target = reason.rpartition(" ")[2]
    return _(MERGED).format(id=target) if reason == MERGED.format(id=target) else reason
