"""One system's accuracy on a split, and on its parts."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from annotation.core.campaigns.parts_of_speech import in_order
from annotation.core.releases.accuracy import accuracy_of
from annotation.core.systems.items import ScoredItem
from annotation.core.systems.statistics import accuracy_over_words, word_numbers


def score(
    items: Sequence[ScoredItem], item_credits: Sequence[float], labels: Sequence[str] = ()
) -> dict[str, Any]:
    """The accuracy in all, on the hard subset, and by each of `labels`, part of speech and word."""
    credit, words = np.array(item_credits, float), word_numbers(items)

    def among(chosen: list[bool]) -> dict[str, Any]:
        return accuracy_over_words(credit[chosen], words[chosen])

    by_word = defaultdict(list)
    for item, earned in zip(items, item_credits, strict=True):
        by_word[item.lemma, item.pos].append(earned)
    rows = [
        {"lemma": lemma, "pos": pos, **accuracy_of(sum(own), len(own))}
        for (lemma, pos), own in by_word.items()
    ]
    return {
        **accuracy_over_words(credit, words),
        "hard": among([item.is_hard for item in items]),
        "labels": {label: among([label in item.labels for item in items]) for label in labels},
        "by_pos": {
            pos: among([item.pos == pos for item in items])
            for pos in in_order(item.pos for item in items)
        },
        "adjectives": sorted(rows, key=lambda row: (row["accuracy"], row["lemma"])),
    }
