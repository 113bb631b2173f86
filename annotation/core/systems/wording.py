"""A results table in words and cells, for the page, the terminal and the downloads alike."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any, NamedTuple

from annotation.core.agreement.bootstrap import MIN_LEMMAS
from annotation.core.campaigns.parts_of_speech import pos_title
from annotation.core.formats.records import split_in_words
from annotation.core.systems.items import RowKind
from huwic_base.i18n import gettext as _

Figures = Mapping[str, Any]

SIGNIFICANCE = 0.05
_SMALLEST_P = 0.001


class ResultCell(NamedTuple):
    """An accuracy as it is printed."""

    accuracy: str
    interval: str = ""
    sample: str = ""
    """Its number of items, where that is not its column's."""

    def __str__(self) -> str:
        return " ".join(filter(None, self))


class ResultLine(NamedTuple):
    """A row as it is printed."""

    title: str
    answered: int
    cells: list[ResultCell]


def _decimal(number: float, mark: str, decimals: int = 1) -> str:
    return f"{number:.{decimals}f}".replace(".", mark)


def parts_of(figures: Figures) -> list[tuple[str, Figures]]:
    """The titled figures of all items and, if there are several, of each part of speech."""
    by_pos = figures["by_pos"] if len(figures["by_pos"]) > 1 else {}
    return [(_("All"), figures), *((pos_title(pos, _), own) for pos, own in by_pos.items())]


def kind_title(kind: str) -> str:
    """The heading of a group of rows."""
    titles = {
        RowKind.SYSTEM: _("Systems"),
        RowKind.BASELINE: _("Baselines"),
        RowKind.HUMAN: _("Human ceiling"),
    }
    return titles[RowKind(kind)]


def groups_of(table: Figures, decimal_mark: str = ".") -> dict[str, list[ResultLine]]:
    """The lines of the table under the heading of each kind."""
    sizes = [part["items"] for _title, part in parts_of(table)]

    def line(row: Figures) -> ResultLine:
        parts = zip(parts_of(row), sizes, strict=True)
        cells = [_cell(part, size, decimal_mark) for (_title, part), size in parts]
        return ResultLine(row["title"], row["answered"], cells)

    kinds = groupby(table["rows"], lambda row: row["kind"])
    return {kind_title(kind): list(map(line, rows)) for kind, rows in kinds}


def _cell(figures: Figures, size: int, decimal_mark: str) -> ResultCell:
    if not figures["answered"]:
        return ResultCell("–")
    low, high = (_decimal(100 * end, decimal_mark) for end in figures["interval"])
    sample = "" if figures["items"] == size else f"(n = {figures['items']})"
    return ResultCell(_decimal(100 * figures["accuracy"], decimal_mark), f"[{low}–{high}]", sample)


def caption_of(table: Figures) -> str:
    """What a reader must know of the figures."""
    message = _(
        "Accuracy in percent on the {split} split of {title}, with 95% intervals that resample "
        "words."
    )
    split = split_in_words(table["split"])
    rows, notes = table["rows"], [message.format(split=split, title=table["title"])]
    if table["unverified"]:
        notes.append(_("Unverified: some of its labels are only presupposed."))
    if table["thinned"]:
        notes.append(_("The items were chosen to keep the baselines low."))
    if any(row["answered"] < row["items"] for row in rows):
        notes.append(_("An item that a baseline cannot answer counts as half right."))
    if any(row["items"] < table["items"] for row in rows):
        notes.append(_("The human ceiling is measured on a sample of n items."))
    if any(0 < part["words"] < MIN_LEMMAS for row in rows for part in row["by_pos"].values()):
        message = _("Intervals that rest on fewer than {count} words are rough.")
        notes.append(message.format(count=MIN_LEMMAS))
    return " ".join(notes)


def comparison_grid(comparison: Figures, decimal_mark: str = ".") -> list[list[str]]:
    """The headings, and then the cells of the paired test on each part."""

    def line(title: str, test: Figures) -> list[str]:
        shares = [
            _decimal(100 * each, decimal_mark) for each in (*test["accuracies"], test["difference"])
        ]
        ends = [_decimal(100 * end, decimal_mark) for end in test["interval"] or ()]
        interval = _("{low} to {high}").format(low=ends[0], high=ends[1]) if ends else "–"
        p = _decimal(max(test["p"], _SMALLEST_P), decimal_mark, 3)
        p = f"< {p}" if test["p"] < _SMALLEST_P else p
        return [title, str(test["items"]), str(test["words"]), *shares, interval, p]

    names = [comparison[side]["title"] for side in ("first", "second")]
    headings = ["", _("Items"), _("Words"), *names, _("Difference"), _("95% interval"), "p"]
    return [headings, *(line(title, test) for title, test in parts_of(comparison))]


def verdict_of(comparison: Figures) -> str:
    """The outcome of a paired test on all items, in a sentence."""
    names = [comparison[side]["title"] for side in ("first", "second")]
    better, worse = names if comparison["difference"] >= 0 else reversed(names)
    if comparison["p"] < SIGNIFICANCE:
        message = _("“{better}” is more accurate than “{worse}”, at the 5% level.")
    else:
        message = _("These items do not tell “{better}” from “{worse}”, at the 5% level.")
    return message.format(better=better, worse=worse)
