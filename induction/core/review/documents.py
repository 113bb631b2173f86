"""A whole inventory as one value, which every format reads into and writes from."""

from collections import Counter

import msgspec
from msgspec.structs import replace

from huwic_base.errors import BadFile, BadInput, Refused
from huwic_base.i18n import gettext as _
from induction.core.corpus.collocates import ADJECTIVE
from induction.core.corpus.parts_of_speech import checked_pos
from induction.core.corpus.spellings import Spellings
from induction.core.review.appraisals import Appraisal
from induction.core.review.entries import Entry, check_part_of_speech, validate_entry
from induction.core.review.history import HistoryStep
from induction.core.review.relations import word_pos_of
from induction.core.review.spellings import SpellingRuling, is_undecided, with_senses_of
from induction.core.review.values import Text, Value, Word

VERSION = 5


class InventoryDocument(Value, frozen=True):
    """An inventory's entries with their settings. Its fields are the keys of the JSON format."""

    version: int
    language: Text
    """Empty where the file does not say."""
    adjectives: tuple[Entry, ...]
    vague_nouns: tuple[Word, ...] | None = None
    appraisals: dict[str, Appraisal] = {}
    """By adjective, for those that came from a run."""
    histories: dict[str, msgspec.Raw] = {}
    """By adjective, for those that were edited. They can be most of a file, and take several times
    the memory as objects, so each stays JSON until `history_of` is asked for it."""
    spellings: tuple[SpellingRuling, ...] = ()
    pos: Text = ""
    """Empty where the file does not say."""
    corpora: tuple[Text, ...] = ()
    """The names of those that gave its evidence."""
    vectors: Text = ""

    def history_of(self, word: str) -> tuple[HistoryStep, ...]:
        """The word's steps, in order."""
        return msgspec.json.decode(self.histories.get(word, b"[]"), type=tuple[HistoryStep, ...])

    def joined_entries(self, spellings: Spellings) -> list[Entry]:
        """The entries, with a word's spellings in one entry where that loses no one's work."""
        entries: dict[str, Entry] = {}
        first: dict[str, str] = {}
        for entry in self.adjectives:
            word = lead = entry.adjective
            if is_undecided(entry) and word not in self.histories and word not in self.appraisals:
                lead = first.setdefault(spellings.key(word), word)
            entries[lead] = (
                entry if lead == word else with_senses_of(entries[lead], entry, spellings)
            )
        return list(entries.values())


def validate_document(document: InventoryDocument, file: str) -> InventoryDocument:
    """The document, with its part of speech. Raises `BadFile` if an entry is invalid or repeated.

    Where the file states no part of speech, most of its collocates' relations tell it.
    """
    if not document.adjectives:
        raise BadFile(file, _("there is no adjective in this file."))
    for words in (
        Counter(entry.adjective for entry in document.adjectives),
        Counter(ruling.spelling for ruling in document.spellings),
    ):
        for word, times in words.most_common(1):
            if times > 1:
                raise BadFile(file, _("“{adjective}” is listed twice.").format(adjective=word))
    try:
        pos = checked_pos(document.pos) if document.pos else _implied_pos(document)
        for entry in document.adjectives:
            check_part_of_speech(validate_entry(entry, pos), pos)
    except (BadInput, Refused) as error:
        raise BadFile(file, str(error)) from None
    return replace(document, pos=pos)


def _implied_pos(document: InventoryDocument) -> str:
    nouns = (noun for entry in document.adjectives for s in entry.senses for noun in s.nouns)
    found = Counter(word_pos_of(noun) if ":" in noun else ADJECTIVE for noun in nouns)
    return found.most_common(1)[0][0] if found else ADJECTIVE
