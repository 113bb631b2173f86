"""A lexical sample as the files that are handed out. Its senses are never balanced."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from annotation.core.formats.records import SPLITS, TEST
from annotation.core.senses.keys import sense_map_lines
from annotation.core.senses.reports import Report
from annotation.core.senses.sample import NO_TEXT, Word
from annotation.core.senses.sense_table import sense_sheet
from annotation.core.senses.senseval_writing import word_writer
from huwic_base.files.sheets import Sheet, write_csv
from huwic_base.progress import SILENT, Progress


def write_files(
    words: Iterable[Word],
    language: str,
    folder: Path,
    split: tuple[int, int, int] | None = None,
    seed: int = 0,
    progress: Progress = SILENT,
) -> dict[str, Any]:
    """`split` has the percentages of train, dev and test. Gives the figures for the datasheet.

    The text of only one word is held at a time.
    """
    tagging: list[Word] = []
    with ExitStack() as files:

        @cache
        def writer(stem: str) -> Callable[[Word], None]:
            return files.enter_context(word_writer(folder, stem, language, answers=stem != TEST))

        for whole in words:
            word = _split(whole, split, seed) if split else whole
            kept = [each for each in word.instances if not each.is_dropped]
            writer("corpus")(replace(word, instances=kept))
            for name in SPLITS:
                if part := [each for each in kept if each.split == name]:
                    writer(name)(replace(word, instances=part))
            tagging.append(_without_text(word))
            progress.advance()

    (folder / "corpus.sensemap").write_text("".join(sense_map_lines(tagging)), "utf-8")
    answers = Sheet("Answers", ["item", "lemma", "annotator", "label"], _answer_rows(tagging))
    for name, sheet in (("senses", sense_sheet(tagging)), ("answers", answers)):
        with (folder / f"{name}.csv").open("wb") as out:
            write_csv(sheet, out)
    return _figures(tagging)


def _split(word: Word, percentages: tuple[int, int, int], seed: int) -> Word:
    """Places are dealt whatever has been tagged so far, so a later release moves no usage."""
    by_overlap = defaultdict(list)
    for instance in sorted(word.instances, key=lambda instance: instance.id):
        by_overlap[instance.overlap].append(instance.id)
    split_of = {}
    for overlap, ids in by_overlap.items():
        random.Random(f"{seed} {word.item} {overlap}").shuffle(ids)
        for place, name in enumerate(ids):
            percent = 100 * (place + 0.5) / len(ids)
            split_of[name] = SPLITS[(percent > percentages[0]) + (percent > 100 - percentages[2])]
    instances = [
        replace(each, split=split_of[each.id]) if each.senses else each for each in word.instances
    ]
    return replace(word, instances=instances)


def _without_text(word: Word) -> Word:
    bare = (replace(each, usage=NO_TEXT, lemmas=None, markup="") for each in word.instances)
    return replace(word, instances=list(bare))


def _figures(words: list[Word]) -> dict[str, Any]:
    kept = [each for word in words for each in word.instances if not each.is_dropped]
    splits, report = Counter(each.split for each in kept if each.split), Report(words)
    return {
        "items": len(kept),
        "tagged": sum(bool(each.senses) for each in kept),
        "splits": {name: {"items": count} for name, count in splits.items()},
        "table": report.table,
        "fine": report.fine._asdict(),
        "coarse": report.coarse._asdict(),
    }


def _answer_rows(words: Iterable[Word]) -> Iterator[list[str]]:
    for word in words:
        for instance in word.instances:
            for annotator, label in () if instance.is_dropped else instance.answers:
                yield [instance.id, word.item, annotator, label]
