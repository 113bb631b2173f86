"""A system's predictions, measured against a release."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from annotation.core.formats.cells import LabelLine
from annotation.core.formats.labels import PAIR_LABELS
from annotation.core.formats.records import ItemRecord
from annotation.core.releases.accuracy import accuracy_of
from huwic_base.errors import BadFile
from huwic_base.i18n import gettext as _


def score(
    records: Iterable[ItemRecord], predictions: Sequence[LabelLine], file: str
) -> dict[str, Any]:
    """The accuracy of predictions on records: in all, on the hard subset, by label and by lemma.

    Predictions name their items by idx or by id, or else follow the split's order. Every item needs
    one: a system that skips the hard items would otherwise look better. `file` is for errors.
    """
    by_name = {name.rpartition(".")[2]: label for name, label in predictions if name}
    whole: list[bool] = []
    hard: list[bool] = []
    by_label: dict[str, list[bool]] = {label: [] for label in PAIR_LABELS}
    by_lemma: dict[str, list[bool]] = defaultdict(list)
    for place, record in enumerate(records):
        if by_name:
            predicted = by_name.get(str(record.idx)) or by_name.get(record.id)
        else:
            predicted = predictions[place].label if place < len(predictions) else None
        if not predicted:
            cause = _("there is no prediction for idx {idx} ({lemma}) of the {split} split.")
            raise BadFile(
                file, cause.format(idx=record.idx, lemma=record.lemma, split=record.split)
            )
        right = predicted == record.label
        for results in (whole, by_label[record.label], by_lemma[record.lemma]):
            results.append(right)
        if record.hard:
            hard.append(right)
    if not by_name and len(predictions) != len(whole):
        cause = _("it has {labels} labels, but there are {pairs} pairs.")
        raise BadFile(file, cause.format(labels=len(predictions), pairs=len(whole)))

    def summary(results: list[bool]) -> dict[str, Any]:
        return accuracy_of(sum(results), len(results))

    adjectives = [{"lemma": lemma, **summary(results)} for lemma, results in by_lemma.items()]
    return {
        **summary(whole),
        "hard": summary(hard),
        "labels": {label: summary(results) for label, results in by_label.items()},
        "adjectives": sorted(adjectives, key=lambda row: (row["accuracy"], row["lemma"])),
    }
