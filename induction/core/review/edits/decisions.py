"""Accepting, rejecting and setting aside. Edits of all open senses leave decided ones alone."""

from collections.abc import Callable
from typing import ClassVar

from msgspec.structs import replace

from huwic_base.errors import BadInput
from huwic_base.i18n import gettext as _
from induction.core.corpus.collocates import ADJECTIVE
from induction.core.corpus.word_classes import WordClass
from induction.core.corpus.wording import reworded, worded, worded_noop
from induction.core.review import reasons
from induction.core.review.edits.base import Edit, EditContext, SenseEdit
from induction.core.review.entries import NOBODY, Entry, Sense, SenseState, WordClassRuling
from induction.core.review.values import Text, clean_text
from induction.core.review.word_classes import word_class_labels


class Accept(SenseEdit, frozen=True, tag="accept"):
    """Accepts a sense."""

    def _change(self, entry: Entry, context: EditContext) -> Entry:
        sense = entry.live_sense(self.sense)
        return entry.with_senses(sense.with_state(SenseState.ACCEPTED, context.attribution))

    def describe(self) -> str:
        return _("Accepted sense {id}").format(id=self.sense)


class Reject(SenseEdit, frozen=True, tag="reject"):
    """Rejects a sense, for a reason."""

    reason: Text

    def _change(self, entry: Entry, context: EditContext) -> Entry:
        return entry.with_senses(_rejected(entry.sense(self.sense), self.reason, context))

    def describe(self) -> str:
        reason = reasons.translated(self.reason)
        return _("Rejected sense {id}: {reason}").format(id=self.sense, reason=reason)


class Reopen(SenseEdit, frozen=True, tag="reopen"):
    """Makes an accepted, rejected or merged sense open again. A merged one takes its nouns back."""

    def _change(self, entry: Entry, context: EditContext) -> Entry:
        sense = entry.sense(self.sense)
        reopened = replace(sense, state=SenseState.OPEN, reason="", decided=NOBODY)
        if sense.state == SenseState.MERGED:
            entry = entry.without_nouns(sense.nouns)
        return entry.with_senses(reopened)

    def describe(self) -> str:
        return _("Reopened sense {id}").format(id=self.sense)


class WholeEntryEdit(Edit, frozen=True):
    """An edit whose author judged all the senses together."""

    def relies_on(self, entry: Entry) -> set[int]:
        return {sense.id for sense in entry.senses}


class AcceptOpen(WholeEntryEdit, frozen=True, tag="accept_open"):
    """Accepts every open sense that has a noun."""

    def _change(self, entry: Entry, context: EditContext) -> Entry:
        return _accept_where(entry, context, lambda sense: bool(sense.nouns))

    def describe(self) -> str:
        return _("Accepted the open senses")


class AcceptAll(WholeEntryEdit, frozen=True, tag="accept_all"):
    """Settles the word: accepts every open sense that has a noun, and rejects the empty ones."""

    def _change(self, entry: Entry, context: EditContext) -> Entry:
        reason = reworded(reasons.NO_NOUNS, context.pos)
        return RejectOpen(reason).apply(AcceptOpen().apply(entry, context), context)

    def describe(self) -> str:
        return _("Accepted the senses as sorted")


class CountingEdit(WholeEntryEdit, frozen=True):
    """An edit that goes by the number of each sense's collocates."""

    _DONE: ClassVar[str]

    def describe(self) -> str:
        return self.describe_for(ADJECTIVE)

    def describe_for(self, pos: str) -> str:
        return worded(self._DONE, pos)


class AcceptPassing(CountingEdit, frozen=True, tag="accept_passing"):
    """Accepts the open senses that pass rules 3.a and 3.b."""

    _DONE = worded_noop("Accepted the open senses that have enough nouns (3.a, 3.b)")

    def _change(self, entry: Entry, context: EditContext) -> Entry:
        return _accept_where(entry, context, context.has_enough_nouns)


class RejectFailing(CountingEdit, frozen=True, tag="reject_failing"):
    """Rejects the open senses that fail rule 3.a or 3.b."""

    _DONE = worded_noop("Rejected the open senses that have too few nouns (3.a, 3.b)")

    def _change(self, entry: Entry, context: EditContext) -> Entry:
        failing = (
            _rejected(sense, reworded(reasons.TOO_FEW_NOUNS, context.pos), context)
            for sense in entry.senses
            if sense.is_open and not context.has_enough_nouns(sense)
        )
        return entry.with_senses(*failing)


class FollowRules(CountingEdit, frozen=True, tag="follow_rules"):
    """Accepts or rejects every open sense by rules 3.a and 3.b."""

    _DONE = worded_noop("Decided the open senses by the number of their nouns (3.a, 3.b)")

    def _change(self, entry: Entry, context: EditContext) -> Entry:
        return RejectFailing().apply(AcceptPassing().apply(entry, context), context)


class RejectOpen(WholeEntryEdit, frozen=True, tag="reject_open"):
    """Rejects every open sense, for a reason."""

    reason: Text

    def _change(self, entry: Entry, context: EditContext) -> Entry:
        rest = (_rejected(sense, self.reason, context) for sense in entry.senses if sense.is_open)
        return entry.with_senses(*rest)

    def describe(self) -> str:
        reason = reasons.translated(self.reason)
        return _("Rejected the open senses: {reason}").format(reason=reason)


class SetAsideOrKeep(WholeEntryEdit, frozen=True, tag="rule"):
    """Sets the adjective aside for its word class, or keeps it in spite of the class."""

    word_class: WordClass
    set_aside: bool

    def _change(self, entry: Entry, context: EditContext) -> Entry:
        ruling = WordClassRuling(self.word_class, self.set_aside, context.attribution)
        if entry.ruling and replace(entry.ruling, attribution=context.attribution) == ruling:
            return entry
        return replace(entry, ruling=ruling)

    def describe(self) -> str:
        message = _("Set aside: {label}") if self.set_aside else _("Kept in spite of: {label}")
        return message.format(label=word_class_labels()[self.word_class])


def _rejected(sense: Sense, reason: str, context: EditContext) -> Sense:
    if not clean_text(reason):
        raise BadInput(_("Give a reason for rejecting."), field="reason")
    return sense.with_state(SenseState.REJECTED, context.attribution, clean_text(reason))


def _accept_where(entry: Entry, context: EditContext, is_enough: Callable[[Sense], bool]) -> Entry:
    """Accepts the open senses that have enough nouns, after dropping any that are taken."""
    key = context.spellings.key
    taken = {key(noun) for sense in entry.accepted for noun in sense.nouns}
    accepted = []
    for sense in entry.senses:
        rest = sense.without_nouns(noun for noun in sense.nouns if key(noun) in taken)
        if sense.is_open and is_enough(rest):
            accepted.append(rest.with_state(SenseState.ACCEPTED, context.attribution))
            taken.update(map(key, rest.nouns))
    return entry.with_senses(*accepted)
