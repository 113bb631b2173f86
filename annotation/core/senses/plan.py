"""How many usages to draw of each word, and how many people are to tag them."""

from msgspec import Struct

from huwic_base.errors import BadInput
from huwic_base.i18n import gettext as _
from huwic_base.options import SEED, Range

MAX_WORDS = 500
MAX_PER_WORD = 5_000


class SamplePlan(Struct, frozen=True):
    """How many usages of each word are for two annotators, for one, and for none."""

    double: int = 300
    single: int = 100
    unannotated: int = 0
    seed: int = 0
    spread: int = 0
    """Further ones for two annotators, which are spread over the word's classes, not random."""

    def __post_init__(self) -> None:
        for name in ("double", "single", "unannotated", "spread"):
            Range(int, 0, MAX_PER_WORD).check(name, getattr(self, name))
        SEED.check("seed", self.seed)
        if not 0 < self.double + self.single + self.spread <= MAX_PER_WORD:
            message = _("Annotate from 1 to {limit:,} usages of each word.")
            raise BadInput(message.format(limit=MAX_PER_WORD), field="double")

    def overlaps(self) -> list[int | None]:
        """How many annotators each random usage gets, in order. None is the campaign's own."""
        return [*[None] * self.double, *[1] * self.single, *[0] * self.unannotated]
