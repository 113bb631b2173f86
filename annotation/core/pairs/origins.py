"""How a campaign of pairs can have been made."""

from typing import Any

from msgspec import Struct

from annotation.core.campaigns.origins import Ceiling, Imported, Origin
from annotation.core.pairs.from_samples import PairingOptions
from annotation.core.pairs.recipe import HARD, Recipe, TopUp
from induction.core.suggestions.uptake import Uptake


class RunSettings(Struct, frozen=True):
    """A run that the inventory's candidates came from."""

    name: str
    parameters: dict[str, Any]
    """The method's own, with the names of the method, the corpus and the vectors."""


class SenseProvenance(Struct, frozen=True, kw_only=True):
    """How the accepted senses of one inventory came about."""

    inventory: str
    pos: str
    words: int
    methods: tuple[str, ...] = ()
    """Those that proposed them."""
    reviewed: int = 0
    by_rule: int = 0
    unchecked: int = 0
    imported: int = 0
    """Each accepted sense is in one of these four, by its `Acceptance`."""
    suggestions: tuple[Uptake, ...] = ()
    after_draw: bool = False
    """Whether they were counted later than the first draw."""

    @property
    def total(self) -> int:
        return self.reviewed + self.by_rule + self.unchecked + self.imported

    @property
    def counts(self) -> dict[str, int]:
        """What datasheets show, by the words that they use for it."""
        return {
            "reviewed by people": self.reviewed,
            "accepted by rule": self.by_rule,
            "suggested and unchecked": self.unchecked,
            "imported": self.imported,
        }


class PastTopUp(TopUp, frozen=True):
    """A top-up that has been drawn."""

    items: int = 0
    """How many it added."""


class DrawnPairs(Origin, frozen=True, kw_only=True, tag="drawn"):
    """Pairs drawn from the senses of inventories and from corpora."""

    inventory: str
    further_inventories: tuple[str, ...] = ()
    recipe: Recipe = Recipe()
    runs: tuple[RunSettings, ...] = ()
    senses: tuple[SenseProvenance, ...] = ()
    """Each inventory's count, and then its later ones that differ. Empty if there never was one."""
    has_uncounted_swaps: bool = False
    """Whether a swap has brought in another collocate since the senses were last counted."""
    funnel: tuple[tuple[str, int], ...] = ()
    """Each stage before the draw, and how many words it left."""
    top_ups: tuple[PastTopUp, ...] = ()
    narrow: tuple[str, ...] = ()
    """Where hard pairs were asked for, the inventories that were too narrow to match the labels."""

    @property
    def inventories(self) -> tuple[str, ...]:
        """Their names, in the order in which they were given."""
        return self.inventory, *self.further_inventories

    def is_matched(self, inventory: str) -> bool:
        """Whether its two labels were drawn to the same similarity of their collocates."""
        return self.recipe.difficulty == HARD and inventory not in self.narrow


class PairedSample(Origin, frozen=True, kw_only=True, tag="from_sample"):
    """Pairs made of a lexical sample's tagged usages."""

    sample: str
    """The campaign whose tagged usages were paired."""
    pairing: PairingOptions


PAIR_ORIGINS = (DrawnPairs, PairedSample, Imported, Ceiling)
