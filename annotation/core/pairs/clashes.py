"""Which labelled items a release cannot take, because of other items."""

from collections import defaultdict
from collections.abc import Container, Iterable
from enum import StrEnum

from annotation.core.formats.records import ONLY_PRESUPPOSED, ItemRecord, UsageRecord
from annotation.core.pairs.duplicates import UsedSentences, wordings_among


class Clash(StrEnum):
    """Why a labelled item is left out. The values are keys of a datasheet's `left_out`."""

    CONTRADICTED = "contradicted"
    """The same pair has the other final label elsewhere."""
    OTHER_SPLIT = "other_split"
    """Another campaign's release has it in another split than its word has here."""
    REPEATED = "repeated"
    """One of its sentences, or nearly that, is in an item that takes precedence."""


def clashes_among(
    records: Iterable[ItemRecord],
    *,
    kept: Container[int] = (),
    preferred: Container[int] = (),
    in_other_split: Container[int] = (),
) -> dict[int, Clash]:
    """The ids of the items to leave out, so that no label is in doubt and no sentence repeated.

    A final label takes precedence over a presupposed one. Then come the `kept` items, the
    `preferred` ones, and the rest in the order given.
    """
    final_labels: dict[frozenset[tuple[str, int]], dict[int, str]] = defaultdict(dict)
    ranked = []
    for record in records:
        item_id, is_final = record.item_id, record.resolution != ONLY_PRESUPPOSED
        if is_final:
            final_labels[frozenset(map(_token_of, record.usages))][item_id] = record.label
        precedence = is_final, item_id in kept, item_id in preferred
        ranked.append((precedence, item_id, [usage.text for usage in record.usages]))
    clashes = {
        item_id: Clash.CONTRADICTED
        for labels in final_labels.values()
        if len(set(labels.values())) > 1
        for item_id in labels
    }
    used = UsedSentences()
    wording_of = wordings_among(text for *_rest, texts in ranked for text in texts)
    for _precedence, item_id, texts in sorted(ranked, key=lambda each: each[0], reverse=True):
        if item_id in clashes:
            continue
        wordings = [wording_of[text] for text in texts]
        if item_id in in_other_split:
            clashes[item_id] = Clash.OTHER_SPLIT
        elif any(wording in used for wording in wordings):
            clashes[item_id] = Clash.REPEATED
        else:
            for wording in wordings:
                used.add(wording)
    return clashes


def _token_of(usage: UsageRecord) -> tuple[str, int]:
    """The sentence and the target's place in it, however its punctuation is spaced."""
    return usage.text.replace(" ", ""), usage.start - usage.text.count(" ", 0, usage.start)
