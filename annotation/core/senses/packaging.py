"""A lexical sample as the files that are handed out. Its senses are never balanced."""

import random
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from annotation.core.formats.records import SPLITS, TEST, split_in_words
from annotation.core.senses.keys import read_key, sense_map_lines
from annotation.core.senses.reports import LexicalSampleReport, WordReport
from annotation.core.senses.sample import NO_TEXT, WordWithUsages
from annotation.core.senses.sense_table import ANSWER_COLUMNS, sense_sheet
from annotation.core.senses.senseval_writing import word_writer
from huwic_base.errors import Refused
from huwic_base.files.sheets import Sheet, write_csv
from huwic_base.i18n import gettext as _
from huwic_base.progress import SILENT, Progress


def write_files(
    words: Iterable[WordWithUsages],
    language: str,
    folder: Path,
    split: tuple[int, int, int] | None = None,
    seed: int = 0,
    progress: Progress = SILENT,
    earlier: Sequence[Path] | None = (),
) -> dict[str, Any]:
    """Write the words' Senseval files and tables into a folder. Gives the datasheet's figures.

    Usages keep the split that they last had in the `earlier` releases' folders, given newest first,
    or else their own; if `earlier` is None, they keep neither. `split` has the percentages of
    train, dev and test for the others. One word's text is held at a time.
    """
    kept_splits = _splits_in(earlier or ())
    textless: list[WordWithUsages] = []
    waiting = preverbs = unmoved = 0
    with ExitStack() as files:

        @cache
        def writer(stem: str) -> Callable[[WordWithUsages], None]:
            return files.enter_context(word_writer(folder, stem, language, answers=stem != TEST))

        for whole in words:
            split_of = {} if earlier is None else _staying(whole, kept_splits)
            if split:
                _check_shares(split, split_of.values())
                drawn = _drawn_splits(whole, split, seed)
                unmoved += sum(drawn[name] != split_of[name] for name in split_of)
                split_of = drawn | split_of
            word = _with_splits(whole, split_of)
            word = replace(word, usages=[each for each in word.usages if not each.former_sense])
            waiting += len(whole.usages) - len(word.usages)
            kept = [each for each in word.usages if not each.is_dropped]
            preverbs += sum(each.context.preverb_end is not None for each in kept)
            writer("corpus")(replace(word, usages=kept))
            for name in SPLITS:
                if part := [each for each in kept if each.split == name]:
                    writer(name)(replace(word, usages=part))
            textless.append(_without_text(word))
            progress.advance()

    offered, retired = (_with_senses(textless, retired=each) for each in (False, True))
    (folder / "corpus.sensemap").write_text("".join(sense_map_lines(offered)), "utf-8")
    answers = Sheet("Answers", ANSWER_COLUMNS, _answer_rows(textless))
    sheets = {"senses": sense_sheet(offered), "answers": answers}
    if any(word.senses for word in retired):
        sheets["retired-senses"] = sense_sheet(retired)  # answers still name them
    for name, sheet in sheets.items():
        with (folder / f"{name}.csv").open("wb") as out:
            write_csv(sheet, out)
    figures = _figures(textless)
    in_splits = sum(each["items"] for each in figures["splits"].values())
    # Empty ones are left out, so that an unchanged sample's datasheet equals its stored one.
    occasional = {
        "awaiting_retagging": waiting,
        "in_earlier_splits": unmoved,
        "in_no_split": figures["tagged"] - in_splits if in_splits else 0,
        "separated_preverbs": preverbs,
        "spread": {word.name: count for word in textless if (count := WordReport(word).spread)},
    }
    return figures | {key: value for key, value in occasional.items() if value}


def _with_senses(words: list[WordWithUsages], *, retired: bool) -> list[WordWithUsages]:
    return [
        replace(word, senses=[sense for sense in word.senses if sense.retired == retired])
        for word in words
    ]


def _splits_in(releases: Sequence[Path]) -> dict[tuple[str, str], str]:
    """The split that each usage last had, by its word and its id."""
    return {
        (word, usage_id): split
        for folder in reversed(releases)
        for split in SPLITS
        if (path := folder / f"{split}.key").exists()
        for usage_id, words in read_key(path).items()
        for word in words
    }


def _staying(word: WordWithUsages, earlier: Mapping[tuple[str, str], str]) -> dict[str, str]:
    """The split of each tagged usage that has had one, by its id."""
    return {
        each.id: split
        for each in word.tagged()
        if (split := earlier.get((word.name, each.id), each.split))
    }


def _check_shares(percentages: tuple[int, int, int], kept_splits: Iterable[str]) -> None:
    shareless = {name for name, percent in zip(SPLITS, percentages, strict=True) if not percent}
    if unwanted := shareless.intersection(kept_splits):
        message = _(
            "Some usages were released or imported in {splits}, and they keep their split. "
            "Give it a share, or choose to split afresh."
        )
        raise Refused(message.format(splits=", ".join(map(split_in_words, sorted(unwanted)))))


def _drawn_splits(
    word: WordWithUsages, percentages: tuple[int, int, int], seed: int
) -> dict[str, str]:
    """Untagged usages are counted in too, so that tagging them later moves no other usage."""
    by_overlap = defaultdict(list)
    for usage in sorted(word.usages, key=lambda usage: usage.id):
        by_overlap[usage.overlap].append(usage.id)
    train, dev, _test = percentages
    split_of = {}
    for overlap, ids in by_overlap.items():
        random.Random(f"{seed} {word.name} {overlap}").shuffle(ids)
        for place, name in enumerate(ids):
            percent = 100 * (place + 0.5) / len(ids)
            split_of[name] = SPLITS[bisect_left([train, train + dev], percent)]
    return split_of


def _with_splits(word: WordWithUsages, split_of: Mapping[str, str]) -> WordWithUsages:
    tagged = {each.id: split_of.get(each.id, "") for each in word.tagged()}
    usages = [replace(each, split=tagged.get(each.id, "")) for each in word.usages]
    return replace(word, usages=usages)


def _without_text(word: WordWithUsages) -> WordWithUsages:
    bare = (replace(each, context=NO_TEXT, lemmas=None, markup="") for each in word.usages)
    return replace(word, usages=list(bare))


def _figures(words: list[WordWithUsages]) -> dict[str, Any]:
    kept = [each for word in words for each in word.usages if not each.is_dropped]
    splits, report = Counter(each.split for each in kept if each.split), LexicalSampleReport(words)
    return {
        "items": len(kept),
        "tagged": sum(bool(each.senses) for each in kept),
        "splits": {name: {"items": count} for name, count in splits.items()},
        "table": report.table,
        "fine": report.fine._asdict(),
        "coarse": report.coarse._asdict(),
    }


def _answer_rows(words: Iterable[WordWithUsages]) -> Iterator[list[str]]:
    for word in words:
        for usage in word.usages:
            for annotator, label in () if usage.is_dropped else usage.answers:
                yield [usage.id, word.name, annotator, label]
