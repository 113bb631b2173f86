"""What counts against a sentence as an example, and how much by default."""

from typing import NamedTuple

from huwic_base.i18n import gettext as _


class Criterion(NamedTuple):
    weight: float
    """The share of the score that one finding takes away: 0 ignores it, and 1 rules it out."""
    title: str


def criteria() -> dict[str, Criterion]:
    return {
        "fragment": Criterion(0.7, _("Not a whole sentence")),
        "verbless": Criterion(0.62, _("No verb in the main clause")),
        "short": Criterion(0.2, _("Short")),
        "long": Criterion(0.05, _("Long")),
        "rare": Criterion(0.1, _("Rare word")),
        "spelling": Criterion(0.25, _("Old spelling or form")),
        "debris": Criterion(0.6, _("Debris of markup or tagging")),
        "dialogue": Criterion(0.25, _("Dialogue or quotation")),
        "repeated": Criterion(1.0, _("The target more than once")),
        "name": Criterion(0.6, _("The target is part of a name")),
        "opening": Criterion(0.62, _("Continues an earlier sentence")),
        "reference": Criterion(0.35, _("Points outside the sentence")),
        "particulars": Criterion(0.06, _("Name or number")),
    }


DEFAULT_WEIGHTS = {name: criterion.weight for name, criterion in criteria().items()}
