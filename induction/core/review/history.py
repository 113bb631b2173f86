"""An adjective's history: the change that each step made, by which it can be undone later."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from datetime import datetime
from typing import Annotated, TypeVar

from msgspec import Meta
from msgspec.structs import asdict, replace

from huwic_base.errors import Refused
from huwic_base.i18n import gettext as _
from induction.core.review.edits.parsing import AnyEdit
from induction.core.review.entries import (
    CounterExample,
    Entry,
    EntryComment,
    Sense,
    UsageMark,
    validate_entry,
)
from induction.core.review.values import Id, Text, Value, unique, without

_Part = TypeVar("_Part", Sense, CounterExample, UsageMark, EntryComment)


class Change(Value, frozen=True):
    """An entry before and after an edit, each reduced to the senses and notes that differ."""

    before: Entry
    after: Entry

    @classmethod
    def between(cls, old: Entry, new: Entry) -> "Change":
        """The change that turns `old` into `new`."""
        return cls(_only_in(old, new), _only_in(new, old))

    @property
    def removed_near_synonyms(self) -> tuple[str, ...]:
        """Those that it takes from a sense that stays."""
        earlier = {sense.id: sense.words for sense in self.before.senses}
        return unique(w for s in self.after.senses for w in without(earlier.get(s.id, ()), s.words))

    def conflicts_with(self, later: "Change", relied_on: set[int]) -> bool:
        """Whether both alter the same thing, or this alters a sense that `later` relies on."""
        sense_ids = {sense.id for sense in self.before.senses + self.after.senses}
        return bool(sense_ids & relied_on or self._places() & later._places())

    def _places(self) -> set[Hashable]:
        return {place for place, _value in _by_place(self.before) ^ _by_place(self.after)}

    def revert(self, entry: Entry) -> Entry:
        """The entry with this change undone. `Refused` if a later one altered the same part."""
        before, after = self._rebased(entry)
        ruling_changed = before.ruling != after.ruling
        if ruling_changed and entry.ruling != after.ruling:
            raise _changed_since()
        return validate_entry(
            Entry(
                entry.adjective,
                _swap(entry.senses, after.senses, before.senses),
                _swap(entry.counter_examples, after.counter_examples, before.counter_examples),
                _swap(entry.marks, after.marks, before.marks),
                _swap(entry.comments, after.comments, before.comments),
                before.ruling if ruling_changed else entry.ruling,
            )
        )

    def _rebased(self, entry: Entry) -> tuple[Entry, Entry]:
        """This change, as if made to the senses as they are now, where it only moved nouns."""
        before, after = self.before, self.after
        earlier, live = ({s.id: s for s in senses} for senses in (before.senses, entry.live))
        for new in self.after.senses:
            old, now = earlier.get(new.id), live.get(new.id)
            if old and now and replace(old, nouns=new.nouns, dropped=new.dropped) == new:
                nouns = _reverted(now.nouns, old.nouns, new.nouns)
                dropped = _reverted(now.dropped, old.dropped, new.dropped)
                before = before.with_senses(replace(now, nouns=nouns, dropped=dropped))
                after = after.with_senses(now)
        return before, after


class HistoryStep(Value, frozen=True, omit_defaults=True):
    """An edit, an undo or a merged run, as a file holds it. `undoes` counts steps from 1."""

    by: Text
    at: Annotated[datetime, Meta(tz=True)]
    change: Change
    edit: AnyEdit | None = None
    undoes: Id | None = None

    def __post_init__(self) -> None:
        if self.edit is None and self.undoes is None and not self.change.after.senses:
            raise ValueError(_("A step must be an edit, an undoing or the addition of senses"))
        if not 1970 <= self.at.year < datetime.max.year:
            raise ValueError(_("The time of a step is out of range"))


def steps_in_force(history: Sequence[HistoryStep]) -> Iterator[HistoryStep]:
    """The steps that are not undone, the latest first. `history` is in order."""
    undone = set()
    for number, step in reversed(list(enumerate(history, 1))):
        if number not in undone:
            undone.add(step.undoes)
            yield step


def unaltered_senses(entry: Entry, changes: Iterable[Change]) -> set[int]:
    """The ids of the live senses that have the nouns they began with. `changes` are in order."""
    first: dict[int, tuple[str, ...]] = {}
    for change in changes:
        before = {sense.id: sense.nouns for sense in change.before.senses}
        added = {sense.id: sense.nouns for sense in change.after.senses if sense.id not in before}
        first = before | first | added
    return {s.id for s in entry.live if set(first.get(s.id, s.nouns)) == set(s.nouns)}


def _by_place(entry: Entry) -> set[tuple[Hashable, Hashable]]:
    """The ruling, each note and each field of each sense, with a key that tells which it is."""
    return {
        ("ruling", entry.ruling),
        *((("counter-example", each.id), each) for each in entry.counter_examples),
        *((("mark", each.id), each) for each in entry.marks),
        *((("comment", each.id), each) for each in entry.comments),
        *(((name, s.id), value) for s in entry.senses for name, value in asdict(s).items()),
    }


def _reverted(now: tuple[str, ...], old: tuple[str, ...], new: tuple[str, ...]) -> tuple[str, ...]:
    """The nouns `now` without the change from `old` to `new`, in their old order."""
    added, removed = without(new, old), without(old, new)
    if without(added, now) or set(removed) & set(now):
        raise _changed_since()
    kept = {*without(now, added), *removed}
    return tuple(noun for noun in unique(old + now) if noun in kept)


def _only_in(entry: Entry, other: Entry) -> Entry:
    return Entry(
        entry.adjective,
        _minus(entry.senses, other.senses),
        _minus(entry.counter_examples, other.counter_examples),
        _minus(entry.marks, other.marks),
        _minus(entry.comments, other.comments),
        None if entry.ruling == other.ruling else entry.ruling,
    )


def _minus(parts: tuple[_Part, ...], others: tuple[_Part, ...]) -> tuple[_Part, ...]:
    excluded = set(others)
    return tuple(part for part in parts if part not in excluded)


def _swap(
    parts: tuple[_Part, ...], removed: tuple[_Part, ...], restored: tuple[_Part, ...]
) -> tuple[_Part, ...]:
    kept = _minus(parts, removed)
    if _minus(removed, parts) or {part.id for part in kept} & {part.id for part in restored}:
        raise _changed_since()
    return tuple(sorted(kept + restored, key=lambda part: part.id))


def _changed_since() -> Refused:
    return Refused(_("This cannot be undone, because a later edit changed the same thing."))
