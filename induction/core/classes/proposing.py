"""Proposing which classes of a word's collocates make a sense."""

from collections.abc import Sequence

import numpy as np

from induction.core.classes.algebra import Indices, Matrix
from induction.core.classes.candidates import MIN_NOUNS, MIN_SENSES
from induction.core.classes.grouping import groups_after, tree_of
from induction.core.classes.scoring import Scorer
from induction.core.classes.settings import ClassSettings
from induction.core.classes.space import WordSpace

USUAL_CLASSES = 12
MAX_CLASSES = 16
WANTED_COVERAGE = 0.65
"""Classes beyond the usual number are taken while less of the word's use is covered."""
MAX_SENSES = 5
APART = 0.5
"""Groups of classes stay apart if their mean confidence of differing is above this."""


def main_classes(space: WordSpace, row: int, settings: ClassSettings) -> list[Indices]:
    """The classes, as columns, that cover most use of the word in `row`, the commonest first."""
    cells = slice(*space.pairs.indptr[row : row + 2])
    columns, counts = space.pairs.indices[cells], space.pairs.data[cells]
    is_frequent = counts >= settings.min_pair_freq
    is_frequent &= space.collocates.freq[columns] >= settings.min_noun_freq
    columns, counts = columns[is_frequent], counts[is_frequent]

    classes: list[Indices] = []
    uncovered = WANTED_COVERAGE * space.usages[row]
    for places in space.collocates.cut(columns, counts, settings.min_likeness)[:MAX_CLASSES]:
        if len(classes) >= USUAL_CLASSES and uncovered <= 0:
            break
        classes.append(columns[places])
        uncovered -= sum(counts[places].tolist())
    return classes


def senses_among(
    classes: Sequence[Indices], scorer: Scorer, row: int, near: Indices
) -> list[list[int]]:
    """The `proposed_senses` of the word in `row`, whose neighbours are `near`.

    Most words have too few classes, and are not scored.
    """
    if len(_founding_classes(classes)) < MIN_SENSES:
        return []
    return proposed_senses(classes, scorer.confidences(row, near, classes))


def _founding_classes(classes: Sequence[Indices]) -> Indices:
    """The places of the classes that have enough collocates to found a sense."""
    return np.flatnonzero([len(own) >= MIN_NOUNS for own in classes])


def proposed_senses(classes: Sequence[Indices], confidences: Matrix) -> list[list[int]]:
    """The places of each sense's classes, from the confidence that each two classes differ.

    There are two to `MAX_SENSES` senses, or none if too few classes have two collocates. A class
    of one collocate founds no sense, and joins the one that it differs from least.
    """
    founders = _founding_classes(classes)
    if len(founders) < MIN_SENSES:
        return []
    tree = tree_of(confidences[np.ix_(founders, founders)], "average")
    count = int(np.clip(1 + np.count_nonzero(tree[:, 2] > APART), MIN_SENSES, MAX_SENSES))
    senses = [founders[own].tolist() for own in groups_after(tree, len(founders) - count)]
    nearest = np.argmin([confidences[own].mean(axis=0) for own in senses], axis=0)
    for place in sorted(set(range(len(classes))).difference(founders.tolist())):
        senses[nearest[place]].append(place)
    return sorted(map(sorted, senses))
