"""What people add beside the senses: counter-examples, marks on sentences and comments."""

from msgspec import field
from msgspec.structs import replace

from huwic_base.errors import BadInput
from huwic_base.i18n import gettext as _
from huwic_base.words import word_key
from induction.core.corpus.collocates import briefly, split_relation
from induction.core.corpus.wording import worded
from induction.core.review.edits.base import Edit, EditContext
from induction.core.review.entries import CounterExample, Entry, EntryComment, UsageMark, next_id
from induction.core.review.values import Id, Text, Word, clean_text


class RecordCounterExample(Edit, frozen=True, tag="counter_example"):
    """Records a phrase that speaks against a distinction, and where it was found."""

    near_synonym: Word = field(name="member")
    noun: Word
    source: Text
    phrase: Text = ""

    def _change(self, entry: Entry, context: EditContext) -> Entry:
        near_synonym = word_key(self.near_synonym.strip())
        noun = context.collocate(word_key(self.noun.strip()), entry)
        phrase = clean_text(self.phrase) or f"{near_synonym} {split_relation(noun)[1]}"
        source = clean_text(self.source)
        if not source:
            raise BadInput(_("Say where you found it: a corpus or an address."), field="source")
        if not any(entry.contradicted_by(near_synonym, noun)):
            message = worded(
                "“{near_synonym} {noun}” crosses no distinction. Give a near-synonym of one "
                "sense, and a noun of another sense that lacks that near-synonym.",
                context.pos,
            )
            raise BadInput(
                message.format(near_synonym=near_synonym, noun=briefly(noun)), field="member"
            )
        known = entry.counter_examples
        if any((c.near_synonym, c.noun, c.phrase) == (near_synonym, noun, phrase) for c in known):
            return entry
        counter_example = CounterExample(
            next_id(known), near_synonym, noun, phrase, source, context.attribution
        )
        return replace(entry, counter_examples=(*known, counter_example))

    def describe(self) -> str:
        message = _("Recorded the counter-example “{near_synonym} {noun}”")
        return message.format(near_synonym=self.near_synonym, noun=briefly(self.noun))


class WithdrawCounterExample(Edit, frozen=True, tag="withdraw_counter_example"):
    """Removes the counter-example with this number."""

    id: Id

    def _change(self, entry: Entry, context: EditContext) -> Entry:
        kept = tuple(each for each in entry.counter_examples if each.id != self.id)
        return replace(entry, counter_examples=kept)

    def describe(self) -> str:
        return _("Withdrew a counter-example")


class MarkSentence(Edit, frozen=True, tag="mark"):
    """Marks a usage as good or bad for pairs. Without `good`, it removes the mark."""

    corpus: Text
    document: Text
    number: Id
    noun: Word
    good: bool | None = None
    text: Text = ""

    def _change(self, entry: Entry, context: EditContext) -> Entry:
        mark_id = (self.corpus, self.document, self.number, word_key(self.noun))
        if any(mark.id == mark_id and mark.good == self.good for mark in entry.marks):
            return entry
        marks = [mark for mark in entry.marks if mark.id != mark_id]
        if self.good is not None:
            marks.append(UsageMark(*mark_id, self.good, clean_text(self.text), context.attribution))
        return replace(entry, marks=tuple(sorted(marks, key=lambda mark: mark.id)))

    def describe(self) -> str:
        message = {
            True: _("Marked a sentence with “{noun}” as a good example"),
            False: _("Marked a sentence with “{noun}” as a bad example"),
            None: _("Unmarked a sentence with “{noun}”"),
        }[self.good]
        return message.format(noun=briefly(self.noun))


class AddComment(Edit, frozen=True, tag="comment"):
    """Adds a comment, unless the last one has the same text and author."""

    text: Text

    def _change(self, entry: Entry, context: EditContext) -> Entry:
        text = clean_text(self.text)
        if not text:
            raise BadInput(_("The comment is empty."), field="text")
        last = entry.comments[-1] if entry.comments else None
        if last and last.text == text and last.attribution.by == context.attribution.by:
            return entry
        comment = EntryComment(next_id(entry.comments), text, context.attribution)
        return replace(entry, comments=(*entry.comments, comment))

    def describe(self) -> str:
        return _("Commented")
