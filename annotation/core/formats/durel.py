"""DURel's tab-separated uses and judgments, with a third file that lists the pairs."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from statistics import median
from typing import IO

from annotation.core.campaigns.items import ItemDraft, UsageDraft
from annotation.core.campaigns.sources import source_of
from annotation.core.formats.cells import (
    UnreadableValue,
    label_from,
    offset_from,
    on_one_line,
    pair_from,
    usage_from,
)
from annotation.core.formats.dataset_file import DatasetFile
from annotation.core.formats.dataset_format import DatasetFormat
from annotation.core.formats.durel_judgments import (
    PAIR_COLUMNS,
    annotator_medians,
    find_pair_rows,
    judgment_in,
)
from annotation.core.formats.labels import DIFFERENT, DUREL_LABELS, SAME
from annotation.core.formats.records import SPLITS, ReleaseContents
from huwic_base.errors import BadFile
from huwic_base.files.tables import Row
from huwic_base.i18n import gettext as _
from huwic_base.words import word_key

_USE_COLUMNS = ("lemma", "identifier", "context", "indexes_target_token")
_JUDGMENTS = {SAME: "4", DIFFERENT: "1", **{label: label for label in DUREL_LABELS}}
_MIDDLE = 2.5
_UNSAFE_START = re.compile(r"""['\s]*[=+\-@"]""")
"""A spreadsheet takes such a cell for a formula, or reads on to the next quotation mark."""


def read_pairs(file: DatasetFile, gold: DatasetFile | None) -> Iterator[ItemDraft] | None:
    """The pairs that the gold file makes of a file of DURel's uses. None for any other file."""
    uses = file.table.find(_USE_COLUMNS, quoted=False)
    if uses is None:
        return None
    if gold is None:
        cause = _("these are DURel’s uses. Give its judgments or instances as the gold file.")
        raise BadFile(file.name, cause)
    if (pairs := find_pair_rows(gold.table)) is None:
        cause = _("no header row has the columns {columns}.")
        raise BadFile(gold.name, cause.format(columns=", ".join(PAIR_COLUMNS)))
    return _pairs(uses, pairs)


def _write(contents: ReleaseContents, folder: Path) -> None:
    with (
        (folder / "uses.csv").open("w", encoding="utf-8") as uses,
        (folder / "judgments.csv").open("w", encoding="utf-8") as judgments,
        (folder / "instances.csv").open("w", encoding="utf-8") as instances,
    ):
        _line(uses, "lemma", "pos", "date", "grouping", "identifier", "description", "context",
              "indexes_target_token", "indexes_target_sentence")  # fmt: skip
        _line(judgments, *PAIR_COLUMNS, "annotator", "judgment", "comment", "lemma")
        _line(instances, *PAIR_COLUMNS, "lemma", "idx", "split", "label")
        for record in contents.of(*SPLITS):
            lemma, names = record.lemma, [f"{record.idx}-{side}" for side in (1, 2)]
            for name, usage in zip(names, record.usages, strict=True):
                shift = len(_guarded(usage.text)) - len(usage.text)
                spans = _span(usage.start, usage.end, shift), _span(0, len(usage.text), shift)
                source = source_of(usage.corpus, usage.source)
                _line(uses, lemma, record.pos, "", "1", name, source, usage.text, *spans)
            for answer in record.answers:
                judgment = _JUDGMENTS.get(answer.label, "0")
                _line(judgments, *names, answer.annotator, judgment, answer.note, lemma)
            _line(instances, *names, lemma, str(record.idx), record.split, record.label)


def _pairs(uses: Iterable[Row], pairs: Iterable[Row]) -> Iterator[ItemDraft]:
    """`pairs` are rows of instances.csv or of judgments.csv."""
    by_name: defaultdict[str, list[Row]] = defaultdict(list)
    for row in uses:
        by_name[row.identifier("identifier")].append(row)
    by_pair: defaultdict[frozenset[int], list[tuple[Row, Row, Row]]] = defaultdict(list)
    for row in pairs:
        first, second = (_use(row, column, by_name) for column in PAIR_COLUMNS)
        by_pair[frozenset((first.line, second.line))].append((row, first, second))
    for same_pair in by_pair.values():
        row, first, second = same_pair[0]
        usages, label = (_usage(first), _usage(second)), _label([each[0] for each in same_pair])
        name = row.identifier("idx")
        try:
            yield pair_from(first["lemma"], usages, pos=first["pos"], label=label, external_id=name)
        except UnreadableValue as cause:
            at_fault = row if "\0" in name else first
            raise cause.at(at_fault.file, at_fault.line) from None


def _use(pair: Row, column: str, by_name: Mapping[str, list[Row]]) -> Row:
    """The use that a pair's column names. A name needs to be unique only within its lemma."""
    uses = by_name.get(pair.identifier(column), [])
    if len(uses) > 1:
        uses = [use for use in uses if word_key(use["lemma"]) == word_key(pair["lemma"])] or uses
    if not uses:
        raise pair.error(_("there is no use named “{name}”.").format(name=pair[column]))
    if len({(use["context"], use["indexes_target_token"]) for use in uses}) > 1:
        cause = _("several different uses are named “{name}”. Give each its own name.")
        raise pair.error(cause.format(name=pair[column]))
    return uses[0]


def _usage(row: Row) -> UsageDraft:
    start, _colon, end = row["indexes_target_token"].partition(":")
    text, shift = _without_guard(row)
    try:
        span = (offset_from(offset, "indexes_target_token") - shift for offset in (start, end))
        return usage_from(text, next(span), next(span), row["lemma"])
    except UnreadableValue as cause:
        raise cause.at(row.file, row.line) from None


def _without_guard(use: Row) -> tuple[str, int]:
    """A use's text, and how many characters before it the offsets count."""
    context = use.verbatim("context")  # from which the table's reader takes a formula's guard
    for text in (context, context.removeprefix("'")):
        if _UNSAFE_START.match(text) and use["indexes_target_sentence"] == _span(0, len(text), 1):
            return text, 1
    return context, 0


def _label(rows: Sequence[Row]) -> str:
    """The label that a pair's first row states, or else the median of its annotators' medians."""
    try:
        if stated := label_from(rows[0]["label"]):
            return stated
    except UnreadableValue as cause:
        raise cause.at(rows[0].file, rows[0].line) from None
    medians = annotator_medians((row["annotator"], judgment_in(row)) for row in rows)
    middle = median([each for each in medians.values() if each] or [_MIDDLE])
    return "" if middle == _MIDDLE else SAME if middle > _MIDDLE else DIFFERENT


def _line(file: IO[str], *cells: str) -> None:
    file.write("\t".join(map(_guarded, cells)) + "\n")


def _guarded(cell: str) -> str:
    """DURel's readers know no quoting, so an apostrophe is what keeps a cell text."""
    cell = on_one_line(cell)
    return f"'{cell}" if _UNSAFE_START.match(cell) else cell


def _span(start: int, end: int, shift: int) -> str:
    return f"{start + shift}:{end + shift}"


FORMAT = DatasetFormat(
    "DURel",
    _write,
    "In judgments.csv, same is 4, different is 1 and an abstention is 0. Final labels are in "
    "instances.csv, and empty where withheld. A cell that a spreadsheet would take for a formula "
    "or a quotation has an apostrophe before it, which the offsets count.",
    has_notes=True,
)
