"""A lexical sample as the files that are handed out. Its senses are never balanced."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

from msgspec.structs import replace

from annotation.core.formats.records import SPLITS, TEST
from annotation.core.senses.keys import sense_map_lines
from annotation.core.senses.sample import Instance, Sample, Word
from annotation.core.senses.sense_table import sense_sheet
from annotation.core.senses.senseval_writing import write_sample
from huwic_base.files.sheets import Sheet, write_csv


def write_files(
    sample: Sample, folder: Path, split: tuple[int, int, int] | None = None, seed: int = 0
) -> Sample:
    """`split` has the percentages of train, dev and test. Gives the sample as it was written."""
    if split:
        sample = replace(sample, words=[_split(word, split, seed) for word in sample.words])
    sample = _only(sample, lambda instance: not instance.is_dropped)
    write_sample(sample, folder, "corpus")
    for name in SPLITS:
        part = _only(sample, lambda each: each.split == name)  # noqa: B023
        if any(word.instances for word in part.words):
            write_sample(part, folder, name, answers=name != TEST)
    (folder / "corpus.sensemap").write_text("".join(sense_map_lines(sample.words)), "utf-8")
    answers = Sheet("Answers", ["item", "lemma", "annotator", "label"], _answer_rows(sample))
    for name, sheet in (("senses", sense_sheet(sample.words)), ("answers", answers)):
        with (folder / f"{name}.csv").open("wb") as out:
            write_csv(sheet, out)
    return sample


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


def _only(sample: Sample, is_kept: Callable[[Instance], bool]) -> Sample:
    words = [replace(w, instances=list(filter(is_kept, w.instances))) for w in sample.words]
    return replace(sample, words=words)


def _answer_rows(sample: Sample) -> Iterator[list[str]]:
    for word in sample.words:
        for instance in word.instances:
            for annotator, label in instance.answers:
                yield [instance.id, word.item, annotator, label]
