"""What became of the suggestions for one word, as its history tells."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from induction.core.review.acceptance import Acceptance, acceptance_of
from induction.core.review.edits.suggestions import TakeSuggestion
from induction.core.review.entries import Entry, Sense
from induction.core.review.history import Change, HistoryStep, steps_in_force
from induction.core.suggestions.replies import Suggestion


def tallies_of(
    entry: Entry, history: Sequence[HistoryStep], offered: Iterable[tuple[str, Suggestion]]
) -> Iterator[tuple[str, Counter[str]]]:
    """Counts for `uptakes`. `history` is in order, and `offered` has each model's suggestion."""
    accepted = [] if entry.is_set_aside else entry.accepted
    reviewed = {s.id for s in accepted if acceptance_of(s, history, ()) == Acceptance.REVIEWED}
    still_open = set() if entry.is_set_aside else {s.id for s in entry.senses if s.is_open}
    traced = set()
    for step in steps_in_force(history):
        if isinstance(step.edit, TakeSuggestion):
            traced.add(step.edit.model)
            yield step.edit.model, _tally(step.change, accepted, reviewed, still_open)
    # A spreadsheet keeps a sense's model, but not what it first was.
    untraced = Counter(s.suggested_by for s in accepted if s.suggested_by not in {"", *traced})
    yield from ((model, Counter(unchecked=count)) for model, count in untraced.items())
    for model, suggestion in offered:
        if model not in traced and (reviewed or not entry.live or entry.is_set_aside):
            yield model, Counter(discarded=sum(sense.number is None for sense in suggestion))


def _tally(
    taking: Change, accepted: Sequence[Sense], reviewed: set[int], still_open: set[int]
) -> Counter[str]:
    before = {sense.id: set(sense.nouns) for sense in taking.before.senses}
    now = {sense.id: sense for sense in accepted}
    tally: Counter[str] = Counter()
    for suggested in taking.after.live:
        if suggested.id in still_open:
            continue
        sense, is_new = now.get(suggested.id), suggested.id not in before
        if sense and sense.id not in reviewed:
            tally["unchecked"] += is_new
            continue
        placed = set(suggested.nouns) - before.get(suggested.id, set())
        tally["collocates"] += len(placed)
        if sense is None:
            tally["discarded"] += is_new
            continue
        tally["collocates_kept"] += len(placed.intersection(sense.nouns))
        is_unchanged = (set(sense.nouns), sense.gloss) == (placed, suggested.gloss)
        tally["unchanged" if is_unchanged else "changed"] += is_new
    return tally
