"""How a campaign of pairs can have been made."""

from typing import Any

from msgspec import Struct

from annotation.core.campaigns.origins import Ceiling, Imported, Origin
from annotation.core.pairs.from_samples import PairingOptions
from annotation.core.pairs.recipe import HARD, Recipe, TopUp


class RunSettings(Struct, frozen=True):
    """A run that the inventory's candidates came from."""

    name: str
    parameters: dict[str, Any]
    """The method's own, with the names of the method, the corpus and the vectors."""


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
