"""The results table of a split, and the paired test between two of its rows."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from annotation.core.agreement.bootstrap import resamples_lemmas
from annotation.core.agreement.coefficients import Array
from annotation.core.campaigns.parts_of_speech import in_order
from annotation.core.systems.items import Contestant, RowKind, ScoredItem
from annotation.core.systems.statistics import (
    accuracy_over_words,
    mean_over_words,
    sign_flip_p,
    word_numbers,
)
from huwic_base.errors import BadInput, Refused
from huwic_base.i18n import gettext as _

COIN_TOSS = 0.5
"""The credit for an item that a baseline cannot answer. Leaving it out would reward silence."""


class SplitResults:
    """How each contestant did on the items of one split."""

    def __init__(self, items: Sequence[ScoredItem], contestants: Sequence[Contestant]) -> None:
        self.contestants = [each for each in contestants if not np.isnan(each.credits).all()]
        self._words = word_numbers(items)
        self._pos = np.array([item.pos for item in items])

    def table(self) -> dict[str, Any]:
        """The split's size and its `rows`: by kind, and within a kind the most accurate first."""
        rows = [self._row(each) for each in self.contestants]
        rows.sort(key=lambda row: (list(RowKind).index(row["kind"]), -row["accuracy"]))
        by_pos = {pos: self._size(part) for pos, part in self._parts()}
        return {**self._size(np.ones(len(self._words), bool)), "by_pos": by_pos, "rows": rows}

    def compare(self, first: str, second: str) -> dict[str, Any]:
        """The paired test of two named contestants, on the items that both were asked."""
        pair = self._named(first, "first"), self._named(second, "second")
        if pair[0] is pair[1]:
            raise BadInput(_("Choose two different rows."), field="second")
        (ours, our_weights), (theirs, their_weights) = map(_credit_and_weights, pair)
        weights = our_weights * their_weights
        if not weights.any():
            raise Refused(_("These two have no item in common."))

        def test(part: Array) -> dict[str, Any]:
            words, weight, gain = self._words[part], weights[part], (ours - theirs)[part]
            difference, interval = mean_over_words(gain, words, weight)
            # Resampled items would show a difference that so few words cannot.
            has_interval = resamples_lemmas(words) and interval[0] < interval[1]
            return {
                **self._size(part),
                "accuracies": [
                    float(np.average(each[part], weights=weight)) for each in (ours, theirs)
                ],
                "difference": difference,
                "interval": interval if has_interval else None,
                "p": sign_flip_p(gain * weight, words),
            }

        shared = weights > 0
        return {
            "first": _names(pair[0]),
            "second": _names(pair[1]),
            **test(shared),
            "by_pos": {
                pos: test(own) for pos, part in self._parts() if (own := part & shared).any()
            },
        }

    def _named(self, name: str, field: str) -> Contestant:
        """By its key or, where that is plain, by its name alone."""
        found = [each for each in self.contestants if each.key == name]
        found = found or [each for each in self.contestants if each.name == name]
        if len(found) != 1:
            known = ", ".join(each.key for each in found or self.contestants)
            message = _("“{name}” does not name one row of the table. Choose from: {known}.")
            raise BadInput(message.format(name=name, known=known), field=field)
        return found[0]

    def _row(self, contestant: Contestant) -> dict[str, Any]:
        credit, weights = _credit_and_weights(contestant)
        is_asked, is_answered = weights > 0, ~np.isnan(contestant.credits)

        def figures(part: Array) -> dict[str, Any]:
            result = accuracy_over_words(credit[part], self._words[part], weights[part])
            return result | {"answered": int(is_answered[part].sum())}

        by_pos = {pos: figures(part & is_asked) for pos, part in self._parts()}
        return {**_names(contestant), **figures(is_asked), "by_pos": by_pos}

    def _parts(self) -> Iterator[tuple[str, Array]]:
        return ((pos, self._pos == pos) for pos in in_order(self._pos.tolist()))

    def _size(self, part: Array) -> dict[str, int]:
        return {"items": int(part.sum()), "words": len(np.unique(self._words[part]))}


def _credit_and_weights(contestant: Contestant) -> tuple[Array, Array]:
    credit = np.nan_to_num(np.array(contestant.credits, float), nan=COIN_TOSS)
    answers = contestant.answers
    return credit, np.ones(len(credit)) if answers is None else np.array(answers, float)


def _names(contestant: Contestant) -> dict[str, str]:
    return {key: str(getattr(contestant, key)) for key in ("key", "kind", "name", "title")}
