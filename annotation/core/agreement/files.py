"""Judgments from a table of `item`, `annotator` and `label`, or from DURel's judgments.csv."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache

from annotation.core.agreement.judgments import Judgment, Judgments
from annotation.core.agreement.levels import Level
from annotation.core.labels import ABSTENTIONS, DUREL_LABELS, PAIR_LABELS
from huwic_base.errors import BadFile
from huwic_base.files.tables import Row, TableFile
from huwic_base.i18n import gettext as _

MAX_LABELS = 500
MAX_ANNOTATORS = 10_000

_COLUMNS = ("item", "annotator", "label")
_DUREL_COLUMNS = ("identifier1", "identifier2", "annotator", "judgment")
_DUREL_ABSTENTION = "0"
_BLANKS = frozenset({"", "na", "n/a", "#n/a", "nan"})
_NUMBER = re.compile(r"[+-]?[0-9]{1,15}([.,][0-9]{1,15})?(e[+-][0-9]{1,2})?")
_WHOLE_NUMBER = re.compile(r"^([0-9]+)\.0$")


def read_judgments(
    data: bytes, file: str, *, level: Level | None = None, abstentions: Collection[str] = ()
) -> Judgments:
    """`file` is the name for messages. DURel's scale is ordinal unless told, others nominal."""
    table = TableFile(data, file)
    missing = _BLANKS | set(map(_label, abstentions))
    if (rows := table.find(_COLUMNS)) is not None:
        judgments = _from_table(rows, missing)
    elif (rows := table.find(_DUREL_COLUMNS)) is not None:
        judgments = _from_durel(rows, missing)
    else:
        cause = _("no header row has the columns {columns}, or DURel’s {durel}.")
        raise BadFile(
            file, cause.format(columns=", ".join(_COLUMNS), durel=", ".join(_DUREL_COLUMNS))
        )
    judgments = replace(judgments, level=level or judgments.level)
    _check(judgments, file)
    return judgments


def _from_table(rows: Iterable[Row], missing: Collection[str]) -> Judgments:
    found: dict[tuple[str, str], tuple[Judgment, int]] = {}
    has_lemmas = None
    for row in rows:
        has_lemmas = bool(row["lemma"]) if has_lemmas is None else has_lemmas
        if has_lemmas != bool(row["lemma"]):
            raise row.error(_("some rows have a lemma and some do not. Fill it in everywhere."))
        judgment = _judgment(row, [_name(row, "item")], _label(row["label"]), missing)
        earlier, line = found.setdefault(judgment[:2], (judgment, row.line))
        if earlier != judgment:
            cause = _("{annotator} gave item {item} another label on line {line}. Keep one.")
            raise row.error(cause.format(annotator=row["annotator"], item=row["item"], line=line))
    judgments = [judgment for judgment, _line in found.values()]

    # "bad" is an abstention among this product's own labels, and a label beside "good".
    labels = {each.label for each in judgments if each.label} - set(ABSTENTIONS)
    if labels and any(labels <= set(scale) for scale in (PAIR_LABELS, DUREL_LABELS)):
        judgments = [
            each._replace(label=None) if each.label in ABSTENTIONS else each for each in judgments
        ]
    given = {each.label for each in judgments if each.label}
    numeric = all(map(_NUMBER.fullmatch, given))
    return Judgments.of(judgments, sorted(given, key=Decimal if numeric else str))


def _from_durel(rows: Iterable[Row], missing: Collection[str]) -> Judgments:
    found: dict[tuple[str, str], Judgment] = {}
    repeated = 0
    for row in rows:
        if "\t" in row["comment"] and "\n" in row["comment"]:
            raise row.error(_("a quotation mark opens the comment and takes in the next rows."))
        uses = sorted([_name(row, "identifier1"), _name(row, "identifier2")])
        judgment = _judgment(row, uses, _label(row["judgment"]), {*missing, _DUREL_ABSTENTION})
        if judgment.label and judgment.label not in DUREL_LABELS:
            cause = _("“{label}” is not a judgment on DURel’s scale, which runs from 0 to 4.")
            raise row.error(cause.format(label=row["judgment"]))
        repeated += judgment[:2] in found
        if judgment.label or judgment[:2] not in found:
            found[judgment[:2]] = judgment
    note = _("Judgments that repeat an annotator’s earlier one: {count:,}. The last label stands.")
    return replace(
        Judgments.of(found.values(), DUREL_LABELS, Level.ORDINAL),
        notes=(note.format(count=repeated),) if repeated else (),
    )


def _judgment(row: Row, ids: list[str], label: str, missing: Collection[str]) -> Judgment:
    """Ids need to be unique only within their lemma."""
    lemma = unicodedata.normalize("NFC", row["lemma"])
    item = "\0".join([lemma, *ids])
    return Judgment(item, _name(row, "annotator"), None if label in missing else label, lemma)


def _name(row: Row, column: str) -> str:
    if not (cell := row[column]):
        raise row.error(_("the column “{column}” is empty.").format(column=column))
    return _WHOLE_NUMBER.sub(r"\1", unicodedata.normalize("NFC", cell))  # pandas writes 7 as 7.0


@lru_cache(MAX_LABELS)
def _label(cell: str) -> str:
    """A label without what people and spreadsheets vary.

    >>> _label("Same."), _label("4.0"), _label("2,50"), _label("10")
    ('same', '4', '2.5', '10')
    """
    label = " ".join(unicodedata.normalize("NFKC", cell).casefold().split()).removesuffix(".")
    if _NUMBER.fullmatch(label):
        return f"{Decimal(label.replace(',', '.')).normalize():f}"
    return label


def _check(judgments: Judgments, file: str) -> None:
    if judgments.table.is_empty():
        raise BadFile(file, _("there are no judgments under the header."))
    for column, limit in (("label", MAX_LABELS), ("annotator", MAX_ANNOTATORS)):
        if judgments.table[column].drop_nulls().n_unique() > limit:
            cause = _("the column “{column}” has over {limit:,} values. Is it the right column?")
            raise BadFile(file, cause.format(column=column, limit=limit))
    words = [label for label in judgments.scale if not _NUMBER.fullmatch(label)]
    if judgments.level == Level.ORDINAL and words and len(judgments.scale) > 2:
        cause = _(
            "“{label}” is not a number, so the order of the labels is unknown. "
            "Write the labels as numbers, or use the nominal level."
        )
        raise BadFile(file, cause.format(label=words[0]))
