"""DURel's tab-separated uses and judgments, with a third file that lists the pairs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import median
from typing import IO

from annotation.core.formats.cells import (
    Unreadable,
    label_from,
    offset_from,
    on_one_line,
    pair_from,
    plain,
    usage_from,
)
from annotation.core.formats.records import SPLITS, Contents
from annotation.core.items import ItemDraft, UsageDraft
from annotation.core.labels import DIFFERENT, DUREL_LABELS, SAME
from annotation.core.pairs.sources import source_of
from huwic_base.files.tables import Row
from huwic_base.i18n import gettext as _

USE_COLUMNS = ("lemma", "identifier", "context", "indexes_target_token")
PAIR_COLUMNS = ("identifier1", "identifier2")
_JUDGMENTS = {SAME: "4", DIFFERENT: "1", **{label: label for label in DUREL_LABELS}}
_MIDDLE = 2.5


def write(contents: Contents, folder: Path) -> None:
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
                spans = f"{usage.start}:{usage.end}", f"0:{len(usage.text)}"
                source = source_of(usage.corpus, usage.source)
                _line(uses, lemma, record.pos, "", "1", name, source, usage.text, *spans)
            for answer in record.answers:
                judgment = _JUDGMENTS.get(answer.label, "0")
                _line(judgments, *names, answer.annotator, judgment, answer.note, lemma)
            _line(instances, *names, lemma, str(record.idx), record.split, record.label)


def read_pairs(uses: Iterable[Row], pairs: Iterable[Row]) -> Iterator[ItemDraft]:
    """`pairs` are our instances, or judgments, whose median then gives the label."""
    by_name = {row["identifier"]: row for row in uses}
    judged: defaultdict[frozenset[str], list[Row]] = defaultdict(list)
    for row in pairs:
        judged[frozenset(row[column] for column in PAIR_COLUMNS)].append(row)
    for rows in judged.values():
        row = rows[0]
        try:
            first, second = (by_name[row[column]] for column in PAIR_COLUMNS)
            yield pair_from(
                first["lemma"],
                (_usage(first), _usage(second)),
                pos=first["pos"],
                label=label_from(row["label"]) or _median_label(rows),
                external_id=row["idx"],
            )
        except KeyError as name:
            raise row.error(_("there is no use named {name}.").format(name=name)) from None
        except Unreadable as cause:
            raise cause.at(row.file, row.line) from None


def _usage(row: Row) -> UsageDraft:
    start, _colon, end = row["indexes_target_token"].partition(":")
    try:
        span = (offset_from(offset, "indexes_target_token") for offset in (start, end))
        return usage_from(row["context"], next(span), next(span))
    except Unreadable as cause:
        raise cause.at(row.file, row.line) from None


def _median_label(rows: list[Row]) -> str:
    judgments = (plain(row["judgment"]) for row in rows)
    middle = median([int(each) for each in judgments if each in DUREL_LABELS] or [_MIDDLE])
    return "" if middle == _MIDDLE else SAME if middle > _MIDDLE else DIFFERENT


def _line(file: IO[str], *cells: str) -> None:
    file.write("\t".join(map(on_one_line, cells)) + "\n")
