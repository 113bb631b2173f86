"""Judgments from a table of `item`, `annotator` and `label`, or from DURel's judgments.csv."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache

import polars as pl

from annotation.core.agreement.judgments import Judgment, Judgments
from annotation.core.agreement.levels import Level
from annotation.core.campaigns.abstentions import ABSTENTIONS
from annotation.core.formats.durel_judgments import (
    PAIR_COLUMNS,
    annotator_medians,
    find_pair_rows,
    judgment_in,
)
from annotation.core.formats.labels import DUREL_LABELS, PAIR_LABELS
from huwic_base.errors import BadFile
from huwic_base.files.cells import BLANKS, identifier, keyword
from huwic_base.files.tables import Row, TableFile
from huwic_base.files.text import DEFAULT_LANGUAGE
from huwic_base.i18n import gettext as _

MAX_LABELS = 500
"""For each lemma, as each may have senses of its own."""
MAX_ANNOTATORS = 10_000

_NAMES_SHOWN = 10
_COLUMNS = ("item", "annotator", "label")
_DUREL_COLUMNS = ("annotator", "judgment")
_NUMBER = re.compile(r"[+-]?[0-9]{1,15}([.,][0-9]{1,15})?(e[+-][0-9]{1,2})?")


def read_judgments(
    data: bytes,
    file: str,
    *,
    level: Level | None = None,
    abstentions: Collection[str] = (),
    language: str = DEFAULT_LANGUAGE,
) -> Judgments:
    """The judgments in a file's bytes. `file` is its name, for errors.

    `abstentions` are further labels that count as missing. Without a `level`, DURel's scale is
    ordinal and any other nominal.
    """
    table = TableFile(data, file, language)
    missing = BLANKS | set(map(_label, abstentions))
    spellings = _Spellings()
    if (rows := table.find(_COLUMNS)) is not None:
        judgments = _from_table(spellings.counted(rows), missing)
    elif (rows := find_pair_rows(table, *_DUREL_COLUMNS)) is not None:
        judgments = _from_durel(spellings.counted(rows), missing)
    else:
        cause = _("no header row has the columns {columns}, or DURel’s {durel}.")
        durel = ", ".join((*PAIR_COLUMNS, *_DUREL_COLUMNS))
        raise BadFile(file, cause.format(columns=", ".join(_COLUMNS), durel=durel))
    judgments = spellings.restored(replace(judgments, level=level or judgments.level))
    _check(judgments, file)
    return judgments


def _from_table(rows: Iterable[Row], missing: Collection[str]) -> Judgments:
    found: dict[tuple[str, str], tuple[Judgment, int]] = {}
    has_lemmas = None
    for row in rows:
        has_lemmas = bool(row["lemma"]) if has_lemmas is None else has_lemmas
        if has_lemmas != bool(row["lemma"]):
            raise row.error(_("some rows have a lemma and some do not. Fill it in everywhere."))
        label = _label(row.identifier("label"))
        judgment = _judgment(row, [_name(row, "item")], None if label in missing else label)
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
    by_pair: defaultdict[tuple[str, str], list[tuple[str, int | None]]] = defaultdict(list)
    for row in rows:
        named = _judgment(row, sorted(_name(row, column) for column in PAIR_COLUMNS), None)
        judgment = None if _label(row["judgment"]) in missing else judgment_in(row)
        by_pair[named.item, named.lemma].append((named.annotator, judgment))
    # As in the WUGs project's agreement script, a median between two degrees is no judgment.
    degrees: dict[float | None, str] = {int(label): label for label in DUREL_LABELS}
    found = [
        Judgment(item, annotator, degrees.get(middle), lemma)
        for (item, lemma), judgments in by_pair.items()
        for annotator, middle in annotator_medians(judgments).items()
    ]
    repeated = sum(map(len, by_pair.values())) - len(found)
    note = _(
        "Judgments that repeat an annotator’s earlier one: {count:,}. Their median stands, or "
        "counts as an abstention if it lies between two degrees."
    )
    return replace(
        Judgments.of(found, sorted(DUREL_LABELS), Level.ORDINAL),
        notes=(note.format(count=repeated),) if repeated else (),
    )


class _Spellings:
    """Spreadsheets capitalise some cells and not others, so names are compared as keywords."""

    def __init__(self) -> None:
        self._counts: dict[str, Counter[str]] = {"annotator": Counter(), "lemma": Counter()}

    def counted(self, rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            for column, counts in self._counts.items():
                counts[row[column]] += 1
            yield row

    def restored(self, judgments: Judgments) -> Judgments:
        """With each name in its commonest spelling, and a note of the others."""
        table, notes = judgments.table, list(judgments.notes)
        for column, counts in self._counts.items():
            spelt: dict[str, list[str]] = defaultdict(list)
            for cell, _count in counts.most_common():
                spelt[_name_key(cell)].append(identifier(cell))
            table = table.with_columns(
                pl.col(column).replace({key: names[0] for key, names in spelt.items()})
            )
            if mixed := [" = ".join(dict.fromkeys(n)) for n in spelt.values() if len(set(n)) > 1]:
                note = _("Taken to be the same name: {names}.")
                notes.append(note.format(names=", ".join(mixed[:_NAMES_SHOWN])))
        return replace(judgments, table=table, notes=tuple(notes))


def _judgment(row: Row, ids: list[str], label: str | None) -> Judgment:
    """Ids need to be unique only within their lemma."""
    lemma = _name_key(row["lemma"])
    return Judgment("\0".join([lemma, *ids]), _name_key(_name(row, "annotator")), label, lemma)


def _name(row: Row, column: str) -> str:
    if not (name := row.identifier(column)):
        raise row.error(_("the column “{column}” is empty.").format(column=column))
    return name


@lru_cache(MAX_ANNOTATORS)
def _name_key(cell: str) -> str:
    return keyword(identifier(cell))


@lru_cache(MAX_LABELS)
def _label(cell: str) -> str:
    """A label without what people and spreadsheets vary.

    >>> _label("Same."), _label("4.0"), _label("2,50"), _label("10")
    ('same', '4', '2.5', '10')
    """
    if _NUMBER.fullmatch(label := keyword(cell)):
        return f"{Decimal(label.replace(',', '.')).normalize():f}"
    return label


def _check(judgments: Judgments, file: str) -> None:
    if judgments.table.is_empty():
        raise BadFile(file, _("there are no judgments under the header."))
    counts = {
        "label": (pl.col("label").drop_nulls().n_unique().over("lemma").max(), MAX_LABELS),
        "annotator": (pl.col("annotator").n_unique(), MAX_ANNOTATORS),
    }
    for column, (count, limit) in counts.items():
        if judgments.table.select(count).item() > limit:
            cause = _("the column “{column}” has over {limit:,} values. Is it the right column?")
            raise BadFile(file, cause.format(column=column, limit=limit))
    words = [label for label in judgments.scale if not _NUMBER.fullmatch(label)]
    if judgments.level == Level.ORDINAL and words and len(judgments.scale) > 2:
        cause = _(
            "“{label}” is not a number, so the order of the labels is unknown. "
            "Write the labels as numbers, or use the nominal level."
        )
        raise BadFile(file, cause.format(label=words[0]))
