"""Taking a language model's suggestion."""

from msgspec.structs import replace

from huwic_base.i18n import gettext as _
from induction.core.review import reasons
from induction.core.review.edits.base import EditContext
from induction.core.review.edits.decisions import AcceptOpen, WholeEntryEdit
from induction.core.review.entries import MODEL_ORIGIN, Entry, Sense, SenseState, listed_in, next_id
from induction.core.review.values import Id, Text, Value, Word, Words, clean_text, without


class NounsToTake(Value, frozen=True):
    """Nouns for the sense `to`, or else for a new one with the gloss."""

    nouns: Words
    to: Id | None = None
    gloss: Text = ""


class TakeSuggestion(WholeEntryEdit, frozen=True, tag="take_suggestion"):
    """Sorts nouns as a model suggested. New senses are open.

    Only the open senses in `replaces` give up nouns, and they are rejected if new ones come.
    """

    model: Word
    key: Word
    """Of the question that it answers."""
    senses: tuple[NounsToTake, ...]
    replaces: tuple[Id, ...] = ()
    unchecked: bool = False
    """Also accepts the new senses, which nobody has read."""

    def _change(self, entry: Entry, context: EditContext) -> Entry:
        replaced = [sense for sense in entry.live if sense.is_open and sense.id in self.replaces]
        kept = [sense for sense in entry.live if sense not in replaced]
        placed = set(listed_in(kept))
        taken, adds_senses = entry, False
        for part in self.senses:
            if not (nouns := without(part.nouns, placed)):
                continue
            placed.update(nouns)
            if part.to is None:
                target, adds_senses = self._new_sense(taken, part), True
            else:
                target = taken.live_sense(part.to)
            taken = taken.with_senses(target.with_nouns(nouns))
        if adds_senses:
            state = (SenseState.REJECTED, context.attribution, reasons.REPLACED)
            taken = taken.with_senses(*(sense.with_state(*state) for sense in replaced))
        else:
            given = [noun for part in self.senses for noun in part.nouns]
            rests = (replace(sense, nouns=without(sense.nouns, given)) for sense in replaced)
            taken = taken.with_senses(*rests)
        return AcceptOpen().apply(taken, context) if self.unchecked else taken

    def _new_sense(self, entry: Entry, part: NounsToTake) -> Sense:
        gloss, origin = clean_text(part.gloss), MODEL_ORIGIN + self.model
        return Sense(next_id(entry.senses), (entry.adjective,), (), gloss=gloss, origin=origin)

    def describe(self) -> str:
        if self.unchecked:
            return _("Accepted the suggestion of {model}, unchecked").format(model=self.model)
        return _("Took the suggestion of {model}").format(model=self.model)
