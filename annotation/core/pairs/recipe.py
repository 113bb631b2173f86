"""The settings under which pairs are drawn."""

from collections.abc import Iterable

from msgspec import Struct

from annotation.core.formats.labels import DIFFERENT, PAIR_LABELS, SAME
from annotation.core.pairs.criteria import DEFAULT_WEIGHTS
from annotation.core.pairs.matching import WantedMix
from annotation.core.pairs.source_filters import matches
from huwic_base.errors import BadInput
from huwic_base.i18n import gettext as _
from huwic_base.options import PERCENT, SEED, Range

MIN_SCORE = 0.4
MAX_PER_ADJECTIVE = 100
HARD, ANY = DIFFICULTIES = ("hard", "any")
_FRACTION = Range(float, 0, 1)


class Recipe(Struct, frozen=True):
    """How many pairs to draw for each word, and from which sentences."""

    per_adjective: int = 10
    different_percent: int = 67
    seed: int = 0
    min_score: float | None = None
    """By default `MIN_SCORE`, or less in a corpus whose best sentences score low themselves."""
    weights: dict[str, float] = {}
    """Those that differ from the defaults of `criteria`."""
    only: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    quotas: dict[str, int] = {}
    """`only`, `exclude` and `quotas` take the patterns of `source_filters`."""
    difficulty: str = HARD
    """`hard` matches the labels in the similarity of their collocates; `any` pays it no heed."""
    reuse_sentences: bool = False
    """Whether the draw, and later swaps, may take sentences that other campaigns have."""

    def __post_init__(self) -> None:
        Range(int, 1, MAX_PER_ADJECTIVE).check("per_adjective", self.per_adjective)
        if self.difficulty not in DIFFICULTIES:
            raise BadInput(_("The difficulty must be hard or any."), field="difficulty")
        PERCENT.check("different_percent", self.different_percent)
        SEED.check("seed", self.seed)
        _FRACTION.check("min_score", self.min_score or 0)
        for percent in self.quotas.values():
            PERCENT.check("quotas", percent)
        for name, weight in self.weights.items():
            if name not in DEFAULT_WEIGHTS:
                message = _("There is no criterion “{name}”. Choose from: {known}.")
                known = ", ".join(DEFAULT_WEIGHTS)
                raise BadInput(message.format(name=name, known=known), field="weights")
            _FRACTION.check("weights", weight)

    @property
    def wanted(self) -> WantedMix:
        """How many items of each label to draw for a word."""
        return WantedMix.share(self.per_adjective, self.different_percent)

    def admits(self, source: str) -> bool:
        """Whether `only` and `exclude` let sentences come from this source."""
        if any(matches(pattern, source) for pattern in self.exclude):
            return False
        return not self.only or any(matches(pattern, source) for pattern in self.only)


class TopUp(Struct, frozen=True):
    """The settings of a later draw, which adds items of the label that a campaign is short of."""

    label: str = ""
    """By default, whichever final answers left short: in each band, if the labels are matched."""
    per_adjective: int = 3
    decoys: int = 1
    """Items of the other label for each word that is topped up in full.

    Without them, annotators would soon learn what every new item is.
    """
    reuse_sentences: bool = False
    """Whether it may take sentences that other campaigns have."""

    def __post_init__(self) -> None:
        if self.label not in ("", *PAIR_LABELS):
            raise BadInput(_("The label must be same or different."), field="label")
        Range(int, 1, MAX_PER_ADJECTIVE).check("per_adjective", self.per_adjective)
        Range(int, 0, MAX_PER_ADJECTIVE).check("decoys", self.decoys)

    @property
    def wanted(self) -> WantedMix:
        """How many items of each label to draw for a word."""
        if self.label == SAME:
            return WantedMix(self.per_adjective, self.decoys, first=SAME)
        return WantedMix(self.decoys, self.per_adjective, first=DIFFERENT)


def parse_weights(settings: Iterable[str]) -> dict[str, float]:
    """The weights by criterion, from settings such as "spelling=0.5"."""
    return _parse(settings, "weights", "spelling=0.5")


def parse_quotas(settings: Iterable[str]) -> dict[str, int]:
    """The percentages by pattern, from settings such as "novels=40".

    >>> parse_quotas(["novels = 40%"])
    {'novels': 40}
    """
    quotas = _parse(settings, "quotas", "novels=40")
    if not all(percent.is_integer() for percent in quotas.values()):
        raise BadInput(_("A quota is a whole percentage, as in novels=40."), field="quotas")
    return {pattern: int(percent) for pattern, percent in quotas.items()}


def _parse(settings: Iterable[str], field: str, example: str) -> dict[str, float]:
    parsed = {}
    for setting in settings:
        name, _equals, number = setting.rpartition("=")
        try:
            parsed[name.strip()] = float(number.strip(" %").replace(",", "."))
        except ValueError:
            name = ""
        if not name.strip():
            message = _("“{setting}” is not of the form {example}.")
            raise BadInput(message.format(setting=setting, example=example), field=field)
    return parsed
