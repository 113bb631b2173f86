"""Changing what the senses are: their nouns, near-synonyms and glosses, merging and splitting."""

from msgspec import field
from msgspec.structs import replace

from huwic_base.errors import BadInput, Refused
from huwic_base.i18n import gettext as _
from induction.core.corpus.collocates import briefly
from induction.core.corpus.wording import worded
from induction.core.review import reasons
from induction.core.review.edits.base import Edit, EditContext, SenseEdit
from induction.core.review.entries import Entry, Sense, SenseState, next_id
from induction.core.review.values import (
    Id,
    Text,
    Word,
    Words,
    clean_text,
    unique,
    without,
    word_keys,
)


class DescribeSense(SenseEdit, frozen=True, tag="describe"):
    """Sets a sense's gloss, its near-synonyms or both. What is not given stays."""

    gloss: Text | None = None
    near_synonyms: tuple[Word, ...] | None = field(default=None, name="members")

    def relies_on(self, entry: Entry) -> set[int]:
        """Others may work on the sense meanwhile, unless they reject it or merge it away."""
        return set() if entry.sense(self.sense).is_live else {self.sense}

    def _change(self, entry: Entry, context: EditContext) -> Entry:
        sense = entry.sense(self.sense)
        typed = self.near_synonyms
        words = sense.words if typed is None else _with_own_word(entry, typed)
        if set(words) == set(sense.words):
            words = sense.words
        gloss = sense.gloss if self.gloss is None else clean_text(self.gloss)
        return entry.with_senses(replace(sense, gloss=gloss, words=words))

    def describe(self) -> str:
        text = "; ".join(filter(None, [self.gloss, ", ".join(self.near_synonyms or ())]))
        return _("Described sense {id}: {text}").format(id=self.sense, text=text or "–")


class AddNouns(SenseEdit, frozen=True, tag="add_nouns"):
    """Adds nouns to a sense, or restores dropped ones."""

    nouns: Words

    def _change(self, entry: Entry, context: EditContext) -> Entry:
        return entry.with_senses(entry.live_sense(self.sense).with_nouns(word_keys(self.nouns)))

    def describe(self) -> str:
        return _("Added {nouns} to sense {id}").format(nouns=briefly(*self.nouns), id=self.sense)


class DropNouns(SenseEdit, frozen=True, tag="drop_nouns"):
    """Takes nouns out of a sense."""

    nouns: Words

    def _change(self, entry: Entry, context: EditContext) -> Entry:
        sense = entry.live_sense(self.sense)
        nouns = _chosen_nouns(self.nouns, sense.listed, sense, context)
        return entry.with_senses(sense.without_nouns(nouns))

    def describe(self) -> str:
        message = _("Dropped {nouns} from sense {id}")
        return message.format(nouns=briefly(*self.nouns), id=self.sense)


class MoveNouns(SenseEdit, frozen=True, tag="move_nouns"):
    """Moves nouns from a sense to the sense `to`."""

    nouns: Words
    to: Id

    def relies_on(self, entry: Entry) -> set[int]:
        return {self.sense, self.to}

    def _change(self, entry: Entry, context: EditContext) -> Entry:
        source, target = _two_senses(entry, self.sense, self.to)
        nouns = _chosen_nouns(self.nouns, source.listed + target.nouns, source, context)
        source = replace(source, nouns=without(source.nouns, nouns))
        return entry.with_senses(source, target.with_nouns(nouns))

    def describe(self) -> str:
        message = _("Moved {nouns} from sense {id} to sense {to}")
        return message.format(nouns=briefly(*self.nouns), id=self.sense, to=self.to)


class SortNouns(Edit, frozen=True, tag="sort"):
    """Sends nouns, usually a class, to the sense `to` from wherever they are.

    The next free number makes a new sense, and None leaves them unsorted.
    """

    nouns: Words
    to: Id | None

    def relies_on(self, entry: Entry) -> set[int]:
        nouns = set(word_keys(self.nouns))
        return {s.id for s in entry.senses if s.id == self.to or nouns & set(s.listed)}

    def _change(self, entry: Entry, context: EditContext) -> Entry:
        nouns = word_keys(self.nouns)
        if not nouns:
            raise BadInput(worded("Choose at least one noun.", context.pos), field="nouns")
        undropped = (replace(s, dropped=without(s.dropped, nouns)) for s in entry.live)
        rest = entry.with_senses(*undropped).without_nouns(nouns)
        if self.to is None:
            return rest
        if self.to == next_id(entry.senses):
            return rest.with_senses(Sense(self.to, (entry.adjective,), nouns))
        return rest.with_senses(entry.live_sense(self.to).with_nouns(nouns))

    def describe(self) -> str:
        if self.to is None:
            return _("Left {nouns} unsorted").format(nouns=briefly(*self.nouns))
        return _("Sent {nouns} to sense {id}").format(nouns=briefly(*self.nouns), id=self.to)


class SplitSense(SenseEdit, frozen=True, tag="split"):
    """Moves nouns to a new sense with the same near-synonyms, as the paper does for *könnyű*."""

    nouns: Words
    gloss: Text = ""

    def _change(self, entry: Entry, context: EditContext) -> Entry:
        sense = entry.live_sense(self.sense)
        nouns = _chosen_nouns(self.nouns, sense.nouns, sense, context)
        rest = without(sense.nouns, nouns)
        if not rest:
            raise Refused(
                worded("Leave at least one noun in sense {id}.", context.pos).format(id=sense.id)
            )
        gloss = clean_text(self.gloss)
        new = Sense(next_id(entry.senses), sense.words, nouns, gloss=gloss, origin=sense.origin)
        return entry.with_senses(replace(sense, nouns=rest), new)

    def describe(self) -> str:
        return _("Split {nouns} off sense {id}").format(nouns=briefly(*self.nouns), id=self.sense)


class MergeSenses(SenseEdit, frozen=True, tag="merge"):
    """Gives all that a sense has, even its acceptance, to the sense `to`. It is then merged."""

    to: Id

    def relies_on(self, entry: Entry) -> set[int]:
        return {self.sense, self.to}

    def _change(self, entry: Entry, context: EditContext) -> Entry:
        source, target = _two_senses(entry, self.sense, self.to)
        glosses = (part for sense in (target, source) for part in sense.gloss.split("; "))
        merged = replace(
            target,
            words=unique(target.words + source.words),
            dropped=unique(target.dropped + source.dropped),
            gloss="; ".join(unique(filter(None, glosses))),
        )
        if source.is_accepted:
            merged = merged.with_state(SenseState.ACCEPTED, source.decided)
        reason = reasons.MERGED.format(id=target.id)
        retired = source.with_state(SenseState.MERGED, context.attribution, reason)
        return entry.with_senses(merged.with_nouns(source.nouns), retired)

    def describe(self) -> str:
        return _("Merged sense {id} into sense {to}").format(id=self.sense, to=self.to)


class AddSense(Edit, frozen=True, tag="add_sense"):
    """Adds an open sense."""

    near_synonyms: tuple[Word, ...] = field(default=(), name="members")
    nouns: tuple[Word, ...] = ()
    gloss: Text = ""

    def _change(self, entry: Entry, context: EditContext) -> Entry:
        words = _with_own_word(entry, self.near_synonyms)
        nouns, gloss = word_keys(self.nouns), clean_text(self.gloss)
        if not (nouns or gloss or len(words) > 1):
            raise BadInput(
                worded("Give the sense a gloss, a near-synonym or a noun.", context.pos),
                field="gloss",
            )
        if any((s.words, s.nouns, s.gloss) == (words, nouns, gloss) for s in entry.live):
            return entry
        return entry.with_senses(Sense(next_id(entry.senses), words, nouns, gloss=gloss))

    def describe(self) -> str:
        text = self.gloss or ", ".join(self.near_synonyms) or briefly(*self.nouns)
        return _("Added a sense: {text}").format(text=text)


def _with_own_word(entry: Entry, typed: tuple[str, ...]) -> tuple[str, ...]:
    return word_keys([*typed, entry.adjective])


def _chosen_nouns(
    typed: tuple[str, ...], known: tuple[str, ...], sense: Sense, context: EditContext
) -> tuple[str, ...]:
    nouns = word_keys(typed)
    if unknown := without(nouns, known):
        message = worded("Sense {id} has no noun “{noun}”.", context.pos)
        raise BadInput(message.format(id=sense.id, noun=briefly(unknown[0])), field="nouns")
    if not nouns:
        raise BadInput(worded("Choose at least one noun.", context.pos), field="nouns")
    return nouns


def _two_senses(entry: Entry, first: int, second: int) -> tuple[Sense, Sense]:
    if first == second:
        raise BadInput(_("Choose another sense than {id}.").format(id=first), field="to")
    return entry.live_sense(first), entry.live_sense(second)
