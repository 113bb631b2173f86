"""Accepting and rejecting: one sense, or all that are still open."""

from collections.abc import Callable

from msgspec.structs import replace

from huwic_base.errors import BadInput
from huwic_base.i18n import gettext as _
from induction.core.classes.candidates import has_enough_nouns
from induction.core.corpus.word_classes import WordClass
from induction.core.review import reasons
from induction.core.review.edits.base import (
    Edit,
    EditContext,
    clean_text,
    live_sense,
    with_senses,
    without_nouns,
)
from induction.core.review.entries import (
    Attribution,
    Entry,
    Id,
    Sense,
    SenseState,
    Text,
    WordClassRuling,
)
from induction.core.review.word_classes import class_label


class SenseEdit(Edit, frozen=True):
    sense: Id

    def relies_on(self, entry: Entry) -> set[int]:
        return {self.sense}


class Accept(SenseEdit, frozen=True, tag="accept"):
    def _change(self, entry: Entry, context: EditContext) -> Entry:
        return with_senses(
            entry, decided(live_sense(entry, self.sense), SenseState.ACCEPTED, context)
        )

    def describe(self) -> str:
        return _("Accepted sense {id}").format(id=self.sense)


class Reject(SenseEdit, frozen=True, tag="reject"):
    reason: Text

    def _change(self, entry: Entry, context: EditContext) -> Entry:
        return with_senses(entry, _rejected(entry.sense(self.sense), self.reason, context))

    def describe(self) -> str:
        reason = reasons.translated(self.reason)
        return _("Rejected sense {id}: {reason}").format(id=self.sense, reason=reason)


class Reopen(SenseEdit, frozen=True, tag="reopen"):
    def _change(self, entry: Entry, context: EditContext) -> Entry:
        sense = entry.sense(self.sense)
        reopened = replace(sense, state=SenseState.OPEN, reason="", decided=Attribution())
        return with_senses(entry, reopened)

    def describe(self) -> str:
        return _("Reopened sense {id}").format(id=self.sense)


class OpenSensesEdit(Edit, frozen=True):
    """Decides what is still open, and so never overrides a person's decision."""

    def relies_on(self, entry: Entry) -> set[int]:
        return {sense.id for sense in entry.senses}


class AcceptOpen(OpenSensesEdit, frozen=True, tag="accept_open"):
    def _change(self, entry: Entry, context: EditContext) -> Entry:
        return _accept_where(entry, context, lambda sense: bool(sense.nouns))

    def describe(self) -> str:
        return _("Accepted the open senses")


class AcceptPassing(OpenSensesEdit, frozen=True, tag="accept_passing"):
    def _change(self, entry: Entry, context: EditContext) -> Entry:
        return _accept_where(
            entry, context, lambda sense: has_enough_nouns(sense.nouns, context.vague_nouns)
        )

    def describe(self) -> str:
        return _("Accepted the open senses that pass rules 3.a and 3.b")


class RejectFailing(OpenSensesEdit, frozen=True, tag="reject_failing"):
    def _change(self, entry: Entry, context: EditContext) -> Entry:
        failing = (
            _rejected(sense, reasons.TOO_FEW_NOUNS, context)
            for sense in entry.senses
            if sense.is_open and not has_enough_nouns(sense.nouns, context.vague_nouns)
        )
        return with_senses(entry, *failing)

    def describe(self) -> str:
        return _("Rejected the open senses that fail rule 3.a or 3.b")


class FollowRules(OpenSensesEdit, frozen=True, tag="follow_rules"):
    def _change(self, entry: Entry, context: EditContext) -> Entry:
        return RejectFailing().apply(AcceptPassing().apply(entry, context), context)

    def describe(self) -> str:
        return _("Decided the open senses by rules 3.a and 3.b")


class RejectOpen(OpenSensesEdit, frozen=True, tag="reject_open"):
    reason: Text

    def _change(self, entry: Entry, context: EditContext) -> Entry:
        rest = (_rejected(sense, self.reason, context) for sense in entry.senses if sense.is_open)
        return with_senses(entry, *rest)

    def describe(self) -> str:
        reason = reasons.translated(self.reason)
        return _("Rejected the open senses: {reason}").format(reason=reason)


class SetAsideOrKeep(Edit, frozen=True, tag="rule"):
    """Sets the adjective aside as a member of a class, or keeps it in spite of that class."""

    word_class: WordClass
    set_aside: bool

    def relies_on(self, entry: Entry) -> set[int]:
        return {sense.id for sense in entry.senses}

    def _change(self, entry: Entry, context: EditContext) -> Entry:
        ruling = WordClassRuling(self.word_class, self.set_aside, context.attribution)
        if entry.ruling and replace(entry.ruling, attribution=context.attribution) == ruling:
            return entry
        return replace(entry, ruling=ruling)

    def describe(self) -> str:
        message = _("Set aside: {label}") if self.set_aside else _("Kept in spite of: {label}")
        return message.format(label=class_label(self.word_class))


def decided(sense: Sense, state: SenseState, context: EditContext, reason: str = "") -> Sense:
    if (sense.state, sense.reason) == (state, reason):
        return sense
    return replace(sense, state=state, reason=reason, decided=context.attribution)


def _rejected(sense: Sense, reason: str, context: EditContext) -> Sense:
    if not clean_text(reason):
        raise BadInput(_("Give a reason for rejecting."), field="reason")
    return decided(sense, SenseState.REJECTED, context, clean_text(reason))


def _accept_where(entry: Entry, context: EditContext, is_enough: Callable[[Sense], bool]) -> Entry:
    """A noun that an accepted sense already has stays with that sense."""
    taken = {noun for sense in entry.accepted for noun in sense.nouns}
    accepted = []
    for sense in entry.senses:
        rest = without_nouns(sense, taken.intersection(sense.nouns))
        if sense.is_open and is_enough(rest):
            accepted.append(decided(rest, SenseState.ACCEPTED, context))
            taken.update(rest.nouns)
    return with_senses(entry, *accepted)
