"""The first WiC's format: tokenised sentences with token indexes, and labels in a second file."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from annotation.core.campaigns.items import ItemDraft, UsageDraft
from annotation.core.formats.cells import (
    POS_OF_LETTER,
    UnreadableValue,
    on_one_line,
    pair_from,
    usage_from,
)
from annotation.core.formats.dataset_file import DatasetFile
from annotation.core.formats.dataset_format import DatasetFormat
from annotation.core.formats.label_files import with_gold_labels
from annotation.core.formats.records import SPLITS, ReleaseContents, UsageRecord
from huwic_base.files.quoting import unquoted_lines
from huwic_base.i18n import gettext as _

_LETTER_OF_POS = {pos: letter for letter, pos in POS_OF_LETTER.items()}
_LINE = re.compile(r"([^\t]+)\t([^\t]*)\t *(\d{1,9})-(\d{1,9}) *\t([^\t]+)\t([^\t]+)")
_LINE_START = re.compile(r'\s*+[^\t\r\n]++\t[^\t\r\n]*+\t[ "]*\d+-\d+[ "]*\t[^\t]++\t')
_MARKS = r"\.,;:!?…\"„”“«»()\[\]"
_TOKEN = re.compile(rf"[^\s{_MARKS}](?:\S*[^\s{_MARKS}])?|\.+|\S")
_TOKENISED = re.compile(r" [.!?]+( \W+)?$")


def read_pairs(file: DatasetFile, gold: DatasetFile | None) -> Iterator[ItemDraft] | None:
    """The pairs of a file whose first line is WiC's, with the gold file's labels. Else None."""
    if not _LINE_START.match(file.table.text):
        return None
    return with_gold_labels(pairs_by_line(file, _pair), gold)


def pairs_by_line(file: DatasetFile, read: Callable[[str], ItemDraft]) -> Iterator[ItemDraft]:
    """What `read` makes of each filled line. Its `UnreadableValue` is given the line's number."""
    for number, line in enumerate(unquoted_lines(file.table.text), 1):
        try:
            if line.strip():
                yield read(line.strip())
        except UnreadableValue as cause:
            raise cause.at(file.name, number) from None


def _write(contents: ReleaseContents, folder: Path) -> None:
    for split in SPLITS:
        gold_file = folder / f"{split}.gold.txt"
        with (
            (folder / f"{split}.data.txt").open("w", encoding="utf-8") as data,
            gold_file.open("w", encoding="utf-8") as gold,
        ):
            for record in contents.of(split):
                (first, i), (second, j) = map(tokenised, record.usages)
                pos = _LETTER_OF_POS.get(record.pos, record.pos)
                data.write(f"{on_one_line(record.lemma)}\t{pos}\t{i}-{j}\t{first}\t{second}\n")
                gold.write("T\n" if record.is_same else "F\n")
        if contents.withholds(split):
            gold_file.unlink()


def tokenised(usage: UsageRecord) -> tuple[str, int]:
    """The sentence with punctuation set off, and the index of the target, which is one token."""
    text = usage.text
    split = str.split if _TOKENISED.search(text) else _TOKEN.findall
    before = split(text[: usage.start])
    target = "_".join(text[usage.start : usage.end].split())
    return " ".join([*before, target, *split(text[usage.end :])]), len(before)


def _pair(line: str) -> ItemDraft:
    found = _LINE.fullmatch(line)
    if not found:
        raise UnreadableValue(
            _("expected a word, N or V, indexes such as 2-5, and two sentences, between tabs")
        )
    word, pos, i, j, first, second = found.groups()
    usages = _usage(first.strip(), int(i), word), _usage(second.strip(), int(j), word)
    return pair_from(word, usages, pos=pos, label="", external_id="")


def _usage(text: str, index: int, word: str) -> UsageDraft:
    tokens = text.split(maxsplit=index)
    if len(tokens) <= index:
        cause = _("there is no token {index} in a sentence of {count}, counting from 0")
        raise UnreadableValue(cause.format(index=index, count=len(tokens)))
    start = len(text) - len(tokens[index])
    return usage_from(text, start, start + len(tokens[index].split(maxsplit=1)[0]), word)


FORMAT = DatasetFormat(
    "WiC", _write, "T is the same sense and F different senses. A withheld split has no gold file."
)
