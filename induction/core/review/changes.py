"""The difference that an edit made, which can be taken back after later edits to other parts."""

from typing import TypeVar

from huwic_base.errors import Refused
from huwic_base.i18n import gettext as _
from induction.core.review.entries import (
    CounterExample,
    Entry,
    EntryComment,
    Sense,
    UsageMark,
    Value,
    validate_entry,
)

_Item = TypeVar("_Item", Sense, CounterExample, UsageMark, EntryComment)


class Change(Value, frozen=True):
    """Both sides hold only the senses and notes that differ."""

    before: Entry
    after: Entry

    @classmethod
    def between(cls, old: Entry, new: Entry) -> "Change":
        return cls(_only_in(old, new), _only_in(new, old))

    @property
    def sense_ids(self) -> set[int]:
        return {sense.id for sense in self.before.senses + self.after.senses}

    def revert(self, entry: Entry) -> Entry:
        """The entry without this change. Refused if that would also take back a later one."""
        before, after = self.before, self.after
        ruled = before.ruling != after.ruling
        if ruled and entry.ruling != after.ruling:
            raise _changed_since()
        return validate_entry(
            Entry(
                entry.adjective,
                _swap(entry.senses, after.senses, before.senses),
                _swap(entry.counter_examples, after.counter_examples, before.counter_examples),
                _swap(entry.marks, after.marks, before.marks),
                _swap(entry.comments, after.comments, before.comments),
                before.ruling if ruled else entry.ruling,
            )
        )


def _only_in(entry: Entry, other: Entry) -> Entry:
    return Entry(
        entry.adjective,
        _minus(entry.senses, other.senses),
        _minus(entry.counter_examples, other.counter_examples),
        _minus(entry.marks, other.marks),
        _minus(entry.comments, other.comments),
        None if entry.ruling == other.ruling else entry.ruling,
    )


def _minus(items: tuple[_Item, ...], others: tuple[_Item, ...]) -> tuple[_Item, ...]:
    excluded = set(others)
    return tuple(item for item in items if item not in excluded)


def _swap(
    items: tuple[_Item, ...], taken: tuple[_Item, ...], given: tuple[_Item, ...]
) -> tuple[_Item, ...]:
    kept = _minus(items, taken)
    if _minus(taken, items) or {item.id for item in kept} & {item.id for item in given}:
        raise _changed_since()
    return tuple(sorted(kept + given, key=lambda item: item.id))


def _changed_since() -> Refused:
    return Refused(_("This cannot be undone, because a later edit changed the same thing."))
