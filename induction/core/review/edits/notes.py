"""What people add beside the senses: counter-examples, marks on sentences and comments."""

from msgspec.structs import replace

from huwic_base.errors import BadInput
from huwic_base.i18n import gettext as _
from huwic_base.words import word_key
from induction.core.review.edits.base import Desk, Edit, plain
from induction.core.review.entries import (
    Comment,
    CounterExample,
    Entry,
    Id,
    Mark,
    Text,
    Word,
    next_id,
)


class RecordCounterExample(Edit, frozen=True, tag="counter_example"):
    member: Word
    noun: Word
    source: Text
    phrase: Text = ""

    def _change(self, entry: Entry, desk: Desk) -> Entry:
        member, noun = word_key(self.member.strip()), word_key(self.noun.strip())
        phrase, source = plain(self.phrase) or f"{member} {noun}", plain(self.source)
        if not source:
            raise BadInput(_("Say where you found it: a corpus or an address."), field="source")
        if not any(entry.contradicted_by(member, noun)):
            message = _(
                "“{member} {noun}” crosses no distinction. The adjective must be a member of "
                "one sense, and the noun must belong to another sense that lacks that member."
            )
            raise BadInput(message.format(member=member, noun=noun), field="member")
        known = entry.counter_examples
        if any((c.member, c.noun, c.phrase) == (member, noun, phrase) for c in known):
            return entry
        example = CounterExample(next_id(known), member, noun, phrase, source, desk.signature)
        return replace(entry, counter_examples=(*known, example))

    def describe(self) -> str:
        message = _("Recorded the counter-example “{member} {noun}”")
        return message.format(member=self.member, noun=self.noun)


class WithdrawCounterExample(Edit, frozen=True, tag="withdraw_counter_example"):
    id: Id

    def _change(self, entry: Entry, desk: Desk) -> Entry:
        kept = tuple(example for example in entry.counter_examples if example.id != self.id)
        return replace(entry, counter_examples=kept)

    def describe(self) -> str:
        return _("Withdrew a counter-example")


class MarkSentence(Edit, frozen=True, tag="mark"):
    """`good=None` takes the mark away."""

    corpus: Text
    document: Text
    number: Id
    noun: Word
    good: bool | None = None
    text: Text = ""

    def _change(self, entry: Entry, desk: Desk) -> Entry:
        place = (self.corpus, self.document, self.number, word_key(self.noun))
        if any(mark.id == place and mark.good == self.good for mark in entry.marks):
            return entry
        marks = [mark for mark in entry.marks if mark.id != place]
        if self.good is not None:
            marks.append(Mark(*place, self.good, plain(self.text), desk.signature))
        return replace(entry, marks=tuple(sorted(marks, key=lambda mark: mark.id)))

    def describe(self) -> str:
        message = {
            True: _("Marked a sentence with “{noun}” as a good example"),
            False: _("Marked a sentence with “{noun}” as a bad example"),
            None: _("Unmarked a sentence with “{noun}”"),
        }[self.good]
        return message.format(noun=self.noun)


class AddComment(Edit, frozen=True, tag="comment"):
    text: Text

    def _change(self, entry: Entry, desk: Desk) -> Entry:
        text = plain(self.text)
        if not text:
            raise BadInput(_("The comment is empty."), field="text")
        if any((c.text, c.signed.by) == (text, desk.signature.by) for c in entry.comments[-1:]):
            return entry
        comment = Comment(next_id(entry.comments), text, desk.signature)
        return replace(entry, comments=(*entry.comments, comment))

    def describe(self) -> str:
        return _("Commented")
