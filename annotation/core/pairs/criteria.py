"""What counts against a sentence as an example, and how much by default."""

from typing import NamedTuple

from huwic_base.i18n import gettext as _


class SentenceCriterion(NamedTuple):
    """Something that lowers a sentence's score."""

    weight: float
    """The share of the score that one violation takes away: 0 ignores it, and 1 rules it out."""
    title: str


def criteria() -> dict[str, SentenceCriterion]:
    """The criteria by name, with their default weights and translated titles."""
    return {
        "fragment": SentenceCriterion(0.7, _("Not a whole sentence")),
        "verbless": SentenceCriterion(0.62, _("No verb in the main clause")),
        "short": SentenceCriterion(0.2, _("Short")),
        "long": SentenceCriterion(0.05, _("Long")),
        "rare": SentenceCriterion(0.1, _("Rare word")),
        "spelling": SentenceCriterion(0.3, _("Old spelling or form")),
        "debris": SentenceCriterion(0.6, _("Debris of markup or tagging")),
        "dialogue": SentenceCriterion(0.25, _("Dialogue or quotation")),
        "repeated": SentenceCriterion(1.0, _("The target more than once")),
        "name": SentenceCriterion(0.7, _("The target is part of a name")),
        "attachment": SentenceCriterion(0.85, _("The target may not modify its noun")),
        "auxiliary": SentenceCriterion(1.0, _("The verb is used as an auxiliary")),
        "distance": SentenceCriterion(0.08, _("The collocate is far from the noun or verb")),
        "opening": SentenceCriterion(0.62, _("Continues an earlier sentence")),
        "reference": SentenceCriterion(0.35, _("Points outside the sentence")),
        "particulars": SentenceCriterion(0.06, _("Name or number")),
    }


DEFAULT_WEIGHTS = {name: criterion.weight for name, criterion in criteria().items()}
