"""What all edits have in common."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from huwic_base.errors import Refused
from huwic_base.i18n import gettext as _
from huwic_base.words import word_key
from induction.core.review.entries import Attribution, Entry, Sense, Word, validate_entry

Words = Annotated[tuple[Word, ...], Meta(min_length=1)]


@dataclass(frozen=True)
class EditContext:
    """Who is editing, and the inventory's vague nouns."""

    attribution: Attribution
    vague_nouns: frozenset[str] = frozenset()


class Edit(Struct, frozen=True, forbid_unknown_fields=True, tag_field="action"):
    """An edit states the wanted result, so sending it twice does no more than sending it once."""

    def apply(self, entry: Entry, context: EditContext) -> Entry:
        return validate_entry(self._change(entry, context))

    def relies_on(self, entry: Entry) -> set[int]:
        """The senses that its author must have seen as they now are."""
        return set()

    def describe(self) -> str:
        """For the history, in the reader's language."""
        raise NotImplementedError

    def _change(self, entry: Entry, context: EditContext) -> Entry:
        raise NotImplementedError


def with_senses(entry: Entry, *senses: Sense) -> Entry:
    """The entry with these senses in place of those of the same number, or added."""
    by_id = {sense.id: sense for sense in (*entry.senses, *senses)}
    return replace(entry, senses=tuple(by_id.values()))


def with_nouns(sense: Sense, nouns: Iterable[str]) -> Sense:
    kept = unique([*sense.nouns, *nouns])
    return replace(sense, nouns=kept, dropped=without(sense.dropped, kept))


def without_nouns(sense: Sense, nouns: Iterable[str]) -> Sense:
    kept = without(sense.nouns, nouns)
    return replace(sense, nouns=kept, dropped=sense.dropped + without(sense.nouns, kept))


def live_sense(entry: Entry, sense_id: int) -> Sense:
    sense = entry.sense(sense_id)
    if not sense.is_live:
        raise Refused(_("Sense {id} is rejected or merged. Reopen it first.").format(id=sense_id))
    return sense


def word_keys(words: Iterable[str]) -> tuple[str, ...]:
    """Typed words as they are stored."""
    return unique(word_key(word.strip()) for word in words if word.strip())


def clean_text(text: str) -> str:
    """Typed text as it is stored."""
    return "\n".join(text.strip().splitlines())


def unique(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(words))


def without(words: Iterable[str], unwanted: Iterable[str]) -> tuple[str, ...]:
    excluded = set(unwanted)
    return tuple(word for word in words if word not in excluded)
