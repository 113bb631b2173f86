"""Reads sentences out of one shard."""

import json
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np

from huwic_base.words import word_key
from induction.core.corpus.spacing import rebuild_joins
from induction.core.corpus.storage import Strings, load_array
from induction.core.usages import Token


class Shard:
    """A token is the number of its word times two, plus one if no space follows it.

    A word is a line of tab-separated cells: form, lemma, the number of its tag and, where
    it begins a fused form such as French "du", the number of words in that form and the form.
    """

    def __init__(self, folder: Path, language: str) -> None:
        summary = json.loads((folder / "shard.json").read_bytes())
        self.format: str = summary["format"]
        self.tagset: str = summary["tagset"]
        self.tags: list[list[str]] = summary["tags"]
        self.starts = load_array(folder, "sentences")
        self._exact_spacing = summary["exact_spacing"]
        self._language = language
        self._tokens = load_array(folder, "tokens")
        self._words = Strings(folder, "words")

    def sentence(self, number: int) -> tuple[str, tuple[Token, ...]]:
        """The text and the tokens of a sentence, counted from 0 within the shard."""
        codes = self._tokens[self.starts[number] : self.starts[number + 1]].tolist()
        words = [self._words[code >> 1].split("\t") for code in codes]
        units = list(_written_units(words))
        joins = [bool(codes[end - 1] & 1) for _form, _start, end in units]
        if not self._exact_spacing:
            joins = rebuild_joins([form for form, _start, _end in units], joins, self._language)

        pieces, tokens, offset = [], [], 0
        for (written, start, end), joined in zip(units, joins, strict=True):
            # "do" and "n't" each have their own letters in "don't"; "de" and "le" share "du".
            shared = end - start > 1 and written != "".join(word[0] for word in words[start:end])
            left = offset
            for form, lemma, tag, *_fused in words[start:end]:
                span = (offset, offset + len(written)) if shared else (left, left + len(form))
                pos, own_tag = self.tags[int(tag)]
                tokens.append(Token(form, lemma, pos, own_tag, *span))
                left += len(form)
            pieces.append(written if joined or end == len(words) else written + " ")
            offset += len(pieces[-1])
        return "".join(pieces), tuple(tokens)

    def tag_counts(self) -> Counter[str]:
        counts: Counter[str] = Counter()
        for word, count in zip(self._words.all(), np.bincount(self._tokens >> 1), strict=False):
            counts[self.tags[int(word.split("\t")[2])][1]] += int(count)
        return counts

    def sentences_of_forms(self) -> Iterator[list[str]]:
        keys = [word_key(word.partition("\t")[0]) for word in self._words.all()]
        forms = np.array(keys, dtype=object)[self._tokens >> 1].tolist()
        for start, end in pairwise(self.starts.tolist()):
            yield forms[start:end]


def _written_units(words: list[list[str]]) -> Iterator[tuple[str, int, int]]:
    """Each form as it is written, with the range of words that it stands for."""
    start = 0
    while start < len(words):
        form, _lemma, _tag, *fused = words[start]
        size = 1
        if fused:
            count, _space, form = fused[0].partition(" ")
            size = min(int(count), len(words) - start)
        yield form, start, start + size
        start += size
