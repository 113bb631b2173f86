"""Usages as rows of features. No row depends on another usage, or on any label."""

import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np
from scipy.sparse import csr_array, hstack

from annotation.core.senses.sample import SampledUsage
from huwic_base.words import word_key

WINDOW = 3

_WORD = re.compile(r"\w+")
_WORD_OR_MARK = re.compile(r"\w+|[^\w\s]")
_LETTERS = (3, 4, 5)
_HALVING_DISTANCE = 5
_FAR_WEIGHT = 0.2


def paper_features(usages: Sequence[SampledUsage]) -> dict[str, csr_array]:
    """The matrices `local`, `paragraph` and `both`, with a row for each usage.

    They mark which words stand at each place of the window, and which anywhere in the paragraph.
    These are the lemmas of content words or, where a usage has no tags, all word forms.
    """
    sides = [usage.lemmas or _forms(usage, _WORD) for usage in usages]
    local = _matrix(dict.fromkeys(_placed(*each), 1) for each in sides)[0]
    paragraph = _matrix(dict.fromkeys(filter(None, left + right), 1) for left, right in sides)[0]
    both = hstack([local, paragraph], format="csr")
    return {"local": local, "paragraph": paragraph, "both": both}


def rich_features(usages: Sequence[SampledUsage]) -> list[csr_array]:
    """Matrices of collocations, words and runs of letters, with a unit row for each usage."""
    forms = [_forms(usage, _WORD_OR_MARK) for usage in usages]
    words, vocabulary = _matrix(_by_nearness(*sides) for sides in forms)
    collocations = _matrix(
        dict.fromkeys(_collocations(usage, *sides), 1)
        for usage, sides in zip(usages, forms, strict=True)
    )[0]
    letters = words @ _pieces(vocabulary)
    letters.data **= 0.5
    return [_unit_rows(view) for view in (collocations, words, letters)]


def _forms(usage: SampledUsage, pattern: re.Pattern[str]) -> tuple[list[str], list[str]]:
    context = usage.context
    left = f"{context.before} {context.text[: context.start]}"
    right = f"{context.text[context.end :]} {context.after}"
    return pattern.findall(word_key(left)), pattern.findall(word_key(right))


def _placed(left: list[str], right: list[str]) -> Iterator[str]:
    """The words of the window, each with its position from the target.

    >>> list(_placed(["a", "b", "", "c"], ["d"]))
    ['-1 c', '-3 b', '+1 d']
    """
    for sign, words in (("-", left[::-1]), ("+", right)):
        yield from (f"{sign}{place} {word}" for place, word in enumerate(words[:WINDOW], 1) if word)


def _by_nearness(left: list[str], right: list[str]) -> dict[str, float]:
    weights: dict[str, float] = {}
    for words in (left[::-1], right):
        for distance, word in enumerate(words):
            weight = _FAR_WEIGHT + 1 / (1 + distance / _HALVING_DISTANCE)
            weights[word] = max(weights.get(word, 0), weight)
    return weights


def _pieces(words: Sequence[str]) -> csr_array:
    """Words × runs of their letters, with a space at either end: whether the word has the run.

    >>> pieces = _pieces(["ház", "háza"])
    >>> (pieces @ pieces.T).toarray().tolist()
    [[6.0, 3.0], [3.0, 9.0]]
    """
    text = "".join(f" {word} " for word in words)
    letters = np.frombuffer(text.encode("utf-32-le"), np.uint32).astype(np.int64)
    owners = np.repeat(np.arange(len(words)), [len(word) + 2 for word in words])
    runs, tables = letters, []
    for size in range(2, max(_LETTERS) + 1):
        # A run is numbered after the one that it extends, and its last letter.
        longer = runs[:-1] * (sys.maxunicode + 1) + letters[size - 1 :]
        kinds, runs = np.unique(longer, return_inverse=True)
        if size in _LETTERS:
            starts = np.flatnonzero(owners[: len(runs)] == owners[size - 1 :])
            cells = np.ones(len(starts), bool), (owners[starts], runs[starts])
            tables.append(csr_array(cells, shape=(len(words), len(kinds))))
    return hstack(tables, format="csr", dtype=float)


def _collocations(usage: SampledUsage, left: list[str], right: list[str]) -> Iterator[str]:
    context = usage.context
    yield f"form {word_key(context.text[context.start : context.end])}"
    yield from _placed(left, right)
    yield from (f"lemma {each}" for each in _placed(*usage.lemmas or ([], [])))
    for before, after in ((2, 0), (1, 1), (0, 2)):
        yield " ".join([*left[::-1][:before], "_", *right[:after]])
    yield from (f"ending before {word[-3:]}" for word in left[-1:])
    yield from (f"ending after {word[-3:]}" for word in right[:1])


def _matrix(rows: Iterable[Mapping[str, float]]) -> tuple[csr_array, list[str]]:
    """Columns are in alphabetical order, so that ties do not depend on the order of the usages."""
    listed = list(rows)
    names = sorted(set().union(*listed))
    column_of = {name: column for column, name in enumerate(names)}
    values = np.array([value for row in listed for value in row.values()], float)
    columns = np.array([column_of[name] for row in listed for name in row], np.int32)
    starts = np.cumsum([0, *map(len, listed)], dtype=np.int32)
    return csr_array((values, columns, starts), shape=(len(listed), len(names))), names


def _unit_rows(matrix: csr_array) -> csr_array:
    rows = np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))
    matrix.data /= np.sqrt(np.bincount(rows, matrix.data**2))[rows]
    return matrix
