"""A system's key, measured against that of a released lexical sample."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from annotation.core.senses.keys import read_key, weights_of
from annotation.core.senses.sample import split_word_name
from annotation.core.systems.items import ScoredItem
from huwic_base.errors import BadFile
from huwic_base.files.text import DEFAULT_LANGUAGE
from huwic_base.i18n import gettext as _


def items_in(key: Path, language: str = DEFAULT_LANGUAGE) -> list[ScoredItem]:
    """The usages of a key. Each is named as its line begins: by its word and its id."""
    return [
        ScoredItem(f"{word} {usage_id}", lemma, pos or "", senses)
        for usage_id, by_word in read_key(key, language).items()
        for word, senses in by_word.items()
        for lemma, pos in [split_word_name(word)]
    ]


def predictions_in(key: Path, items: Sequence[ScoredItem], language: str) -> dict[str, str]:
    """The senses that a system's key gives to each of the items. It may leave none out."""
    given = {item.name: " ".join(item.labels) for item in items_in(key, language)}
    for item in items:
        if item.name not in given:
            raise BadFile(key.name, _("there is no line for “{usage}”.").format(usage=item.name))
        if "\0" in given[item.name]:
            raise BadFile(key.name, _("there is a NUL character in the text") + ".")
    return {item.name: given[item.name] for item in items}


def credit_for(prediction: str, right: Sequence[str]) -> float:
    """The share of the prediction's weight that is on right senses, as in Senseval.

    >>> credit_for("a", ["a", "b"]), credit_for("a c", ["a"]), credit_for("a/3 c/1", ["a"])
    (1.0, 0.5, 0.75)
    """
    weights = weights_of(prediction.split(), known=right)
    return sum(weights.get(sense, 0.0) for sense in right) / (sum(weights.values()) or 1)


def most_frequent_credits(train: Sequence[ScoredItem], items: Sequence[ScoredItem]) -> list[float]:
    """The credit of each word's commonest sense in train. A word that train lacks earns none."""
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for item in train:
        counts[item.lemma, item.pos].update(item.labels)
    commonest = {
        word: min(own, key=lambda sense: (-own[sense], sense)) for word, own in counts.items()
    }
    return [float(commonest.get((item.lemma, item.pos)) in item.labels) for item in items]
