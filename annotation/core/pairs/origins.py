"""How a campaign of pairs can have been made."""

from typing import Any

from msgspec import Struct

from annotation.core.campaigns.origins import Ceiling, Imported, Origin
from annotation.core.pairs.from_samples import Pairing
from annotation.core.pairs.recipe import Recipe, TopUp


class RunSettings(Struct, frozen=True):
    name: str
    parameters: dict[str, Any]
    """The method's own, with the names of the method, the corpus and the vectors."""


class PastTopUp(TopUp, frozen=True):
    items: int = 0
    """How many it added."""


class DrawnPairs(Origin, frozen=True, kw_only=True, tag="drawn"):
    inventory: str
    recipe: Recipe = Recipe()
    runs: tuple[RunSettings, ...] = ()
    funnel: tuple[tuple[str, int], ...] = ()
    """Each stage before the draw, and how many adjectives it left."""
    top_ups: tuple[PastTopUp, ...] = ()


class PairedSample(Origin, frozen=True, kw_only=True, tag="from_sample"):
    sample: str
    """The campaign whose tagged usages were paired."""
    pairing: Pairing


PAIR_ORIGINS = (DrawnPairs, PairedSample, Imported, Ceiling)
