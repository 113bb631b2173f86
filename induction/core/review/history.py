"""An adjective's history: the change that each step made, by which it can be undone later."""

from datetime import datetime
from typing import Annotated, TypeVar

from msgspec import Meta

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
from induction.core.review.values import Id, Text, Value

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
    def sense_ids(self) -> set[int]:
        """The senses that it adds, alters or removes."""
        return {sense.id for sense in self.before.senses + self.after.senses}

    def revert(self, entry: Entry) -> Entry:
        """The entry with this change undone. `Refused` if a later one altered the same part."""
        before, after = self.before, self.after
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
