"""Fitting the weights of the method's two regressions on labelled word lists."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold

from huwic_base.errors import BadInput
from huwic_base.i18n import gettext as _
from induction.core.classes.model import DEFAULTS, ClassModel
from induction.core.classes.proposing import main_classes
from induction.core.classes.weights import Weights
from induction.core.classes.word_lists import read_list

UNCLEAR = "?"
"""The gloss of phrases that are ambiguous, idiomatic or mistagged."""
_FOLDS = 5

Glosses = Mapping[str, Mapping[str, str]]
"""For each word, the gloss of the sense that each of its collocates calls up."""


class Examples(NamedTuple):
    """What one word teaches a regression."""

    word: str
    signs: Mapping[str, ArrayLike]
    """Each is a number, or an array with a number for each example."""
    shares: NDArray[np.float64]
    """How far each example is a positive one, from 0 to 1."""


class Fit(NamedTuple):
    """Fitted weights, and how good they are."""

    weights: Weights
    words: int
    examples: int
    auc: float
    """The area under the ROC curve on words that were left out of the fit, in five folds."""


def read_glosses(path: Path) -> Glosses:
    """Reads a list with a row for each sense: `word`, `gloss`, and `collocates` between spaces."""
    by_word: dict[str, dict[str, str]] = defaultdict(dict)
    for row in read_list(path):
        if row["gloss"] != UNCLEAR:
            by_word[row["word"]].update(dict.fromkeys(row["collocates"].split(), row["gloss"]))
    return dict(by_word)


def class_pairs(model: ClassModel, by_word: Glosses) -> Iterator[Examples]:
    """For each glossed word, every two of its classes, and the share of collocates that differ.

    The signs are those that the present weights use.
    """
    space = model.space
    for word, gloss_of in by_word.items():
        row = space.row_of.get(word, -1)
        if row not in model.neighbours:
            continue
        classes, shares = [], []
        for columns in main_classes(space, row, DEFAULTS):
            collocates = space.collocates.words_at(columns)
            if glosses := [gloss_of[each] for each in collocates if each in gloss_of]:
                classes.append(columns)
                senses = dict.fromkeys(gloss_of.values())
                shares.append([glosses.count(sense) / len(glosses) for sense in senses])
        if len(classes) > 1:
            pairs = np.triu_indices(len(classes), 1)
            signs = model.scorer.signs(row, model.neighbours[row], classes).items()
            of_pairs = {name: sign[pairs] if np.ndim(sign) else sign for name, sign in signs}
            yield Examples(word, of_pairs, (1 - np.inner(shares, shares)[pairs]).clip(min=0))


def labelled_neighbours(model: ClassModel, path: Path) -> Iterator[Examples]:
    """For each sense of a list, those of its word's candidates that are labelled.

    The list has a row for each sense: `word`, and between spaces its `collocates` and the `right`
    and `wrong` near-synonyms.
    """
    space = model.space
    for sense in read_list(path):
        row = space.row_of.get(sense["word"], -1)
        columns = space.collocates.columns(sense["collocates"].split())
        if row in model.neighbours and len(columns):
            others, signs = model.near_synonyms.signs(row, [columns])
            right, wrong = (
                np.isin(others, space.rows(sense[k].split())) for k in ("right", "wrong")
            )
            if (labelled := right | wrong).any():
                known = {name: sign.ravel()[labelled] for name, sign in signs._asdict().items()}
                yield Examples(sense["word"], known, right[labelled].astype(np.float64))


def fit(examples: Iterable[Examples]) -> Fit:
    """A logistic regression. A word's weight grows with the square root of its examples."""
    given = list(examples)
    words = {each.word for each in given}
    if len(words) < _FOLDS:
        message = _("The corpus has {found} of the labelled words. Fitting needs {needed}.")
        raise BadInput(message.format(found=len(words), needed=_FOLDS))
    sizes = np.array([len(each.shares) for each in given])
    signs = np.vstack([_table(each) for each in given], dtype=np.float64)
    shares = np.concatenate([each.shares for each in given])
    weights = np.repeat(sizes**-0.5, sizes)

    held_out = np.empty(len(shares))
    groups = np.repeat([each.word for each in given], sizes)
    for train, test in GroupKFold(_FOLDS).split(signs, groups=groups):
        regression = _regression(signs[train], shares[train], weights[train])
        held_out[test] = regression.decision_function(signs[test])

    regression = _regression(signs, shares, weights)
    by_sign = dict(zip(given[0].signs, regression.coef_[0].round(2).tolist(), strict=True))
    fitted = Weights(round(float(regression.intercept_[0]), 2), by_sign)
    return Fit(fitted, len(words), len(shares), float(roc_auc_score(shares > 0.5, held_out)))


def _table(examples: Examples) -> NDArray[np.float64]:
    return np.column_stack(np.broadcast_arrays(examples.shares, *examples.signs.values())[1:])


def _regression(
    signs: NDArray[np.float64], shares: NDArray[np.float64], weights: NDArray[np.float64]
) -> LogisticRegression:
    """Each example counts as a positive and as a negative one, in proportion to its share."""
    labels = [1] * len(shares) + [0] * len(shares)
    return LogisticRegression(C=100, solver="newton-cholesky").fit(
        np.vstack([signs, signs]), labels, np.r_[weights * shares, weights * (1 - shares)]
    )
