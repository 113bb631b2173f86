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
    """Pairs drawn from an inventory's senses and from corpora."""

    inventory: str
    recipe: Recipe = Recipe()
    runs: tuple[RunSettings, ...] = ()
    funnel: tuple[tuple[str, int], ...] = ()
    """Each stage before the draw, and how many adjectives it left."""
    top_ups: tuple[PastTopUp, ...] = ()
    is_narrow: bool = False
    """Whether hard pairs were asked for, but the senses were too narrow to match the labels."""

    @property
    def is_matched(self) -> bool:
        """Whether the two labels were drawn to the same similarity of their collocates."""
        return self.recipe.difficulty == HARD and not self.is_narrow


class PairedSample(Origin, frozen=True, kw_only=True, tag="from_sample"):
    """Pairs made of a lexical sample's tagged usages."""

    sample: str
    """The campaign whose tagged usages were paired."""
    pairing: PairingOptions


PAIR_ORIGINS = (DrawnPairs, PairedSample, Imported, Ceiling)
