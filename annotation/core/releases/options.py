"""The settings of a release."""

import re
from collections.abc import Mapping, Sequence

from msgspec import Struct

from annotation.core.formats.records import SPLITS, split_in_words
from huwic_base.errors import BadInput
from huwic_base.i18n import gettext as _
from huwic_base.options import SEED, Range

PER_ADJECTIVE = 5
MAX_PER_ADJECTIVE = 1_000_000
MAX_SHORTCUT = 58.0
ANY_SHORTCUT = 100.0
SHORTCUT_LIMITS = Range(float, 50, 100)


class ReleaseOptions(Struct, frozen=True):
    """Which items a release takes, and how it splits them."""

    split: tuple[int, int, int] = (70, 15, 15)
    """Percentages for train, dev and test."""
    per_adjective: int = PER_ADJECTIVE
    """0 for no limit."""
    balance: bool = True
    presupposed: bool = False
    """Whether a presupposed label may stand in for a missing final one."""
    withhold_test: bool = False
    hard_only: bool = False
    resplit: bool = False
    """Whether to choose and split the items as if there had been no release before."""
    seed: int = 0
    with_notes: bool = False
    """Whether the annotators' notes are released with their answers."""
    max_shortcut: float = ANY_SHORTCUT
    """The accuracy, in percent, to which the release brings every shortcut down."""

    def __post_init__(self) -> None:
        if sum(self.split) != 100 or min(self.split) < 0:
            message = _("The shares of train, dev and test must add up to 100, as in 70/15/15.")
            raise BadInput(message, field="split")
        Range(int, 0, MAX_PER_ADJECTIVE).check("per_adjective", self.per_adjective)
        SEED.check("seed", self.seed)
        SHORTCUT_LIMITS.check("max_shortcut", self.max_shortcut)
        if self.limits_shortcuts and not self.balance:
            message = _("Only a balanced release can limit its shortcuts. Choose one or the other.")
            raise BadInput(message, field="max_shortcut")

    @property
    def limits_shortcuts(self) -> bool:
        """Whether items that shortcuts solve may be left out."""
        return self.max_shortcut < ANY_SHORTCUT

    @property
    def shares(self) -> dict[str, float]:
        """The fraction of the items for each split that is to have any."""
        return {name: share / 100 for name, share in zip(SPLITS, self.split, strict=True) if share}


def parse_split(text: str) -> tuple[int, int, int]:
    """The percentages of train, dev and test, from text.

    >>> parse_split("80/10/10"), parse_split("test")
    ((80, 10, 10), (0, 0, 100))
    """
    if text.strip().lower() == "test":
        return 0, 0, 100
    found = re.fullmatch(r"\s*(\d{1,3})[\s/,:]+(\d{1,3})[\s/,:]+(\d{1,3})\s*", text)
    if not found:
        message = _("“{text}” is not a split. Give three percentages, as in 70/15/15, or “test”.")
        raise BadInput(message.format(text=text), field="split")
    return int(found[1]), int(found[2]), int(found[3])


def empty_split_warning(split: Sequence[int] | None, sizes: Mapping[str, int]) -> str:
    """Names the splits that have a percentage and yet no items. Empty if there is none."""
    wanted = zip(SPLITS, split, strict=True) if split else ()
    empty = [name for name, percent in wanted if percent and not sizes.get(name)]
    if not empty:
        return ""
    return _(
        "No items in {splits}: too few have a final label, or all of them keep their earlier "
        "split. Label more, change the percentages, or split afresh."
    ).format(splits=", ".join(map(split_in_words, empty)))
