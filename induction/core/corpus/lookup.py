"""Finds the words that a reader may mean by what they typed, with or without its accents."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from huwic_base.words import search_key, word_key
from induction.core.corpus.collocates import VERB
from induction.core.corpus.joined import JoinedIndex
from induction.core.corpus.storage import StoredStrings


class FoundWord(NamedTuple):
    """A word under its usual spelling, with the frequency of each spelling that it has."""

    lemma: str
    pos: str
    spellings: dict[str, int]

    @property
    def frequency(self) -> int:
        """Its tokens, in all spellings."""
        return sum(self.spellings.values())


def words_like(typed: str, indexes: Iterable[JoinedIndex]) -> list[FoundWord]:
    """The words of these views that differ from `typed` in accents or spelling at most.

    Those that are spelt as it was typed come first, and then the commonest.
    """
    typed = word_key(typed.strip())
    found = [word for index in indexes for word in _words_in(index, typed)]
    return sorted(found, key=lambda word: (typed not in word.spellings, -word.frequency))


def _words_in(index: JoinedIndex, typed: str) -> Iterator[FoundWord]:
    lemmas, forms = StoredStrings(index.tables, "adjectives"), {typed}
    for variant, usual in index.language.grammar.preverb_spellings.items():
        if index.pos == VERB and search_key(typed).startswith(search_key(variant)):
            forms.add(usual + typed[len(variant) :])
    alike = (lemma for form in forms for lemma in _with_any_accents(form, lemmas))
    for lemma in index.spellings.distinct(sorted({*forms, *alike})):
        if spellings := index.adjective_spellings(lemma):
            yield FoundWord(next(iter(index.spellings.joined(spellings))), index.pos, spellings)


def _with_any_accents(typed: str, lemmas: StoredStrings) -> Iterator[str]:
    """Walks the sorted lemmas as a trie, so that it reads a few hundred of any number."""
    key, prefixes = search_key(typed), [""]
    while prefixes:
        prefix = prefixes.pop()
        places = lemmas.beginning_with(prefix)
        place = places.start
        while place < places.stop:
            longer = lemmas[place][: len(prefix) + 1]
            if longer == prefix:
                if search_key(prefix) == key:
                    yield prefix
                place += 1
            else:
                if key.startswith(search_key(longer)):
                    prefixes.append(longer)
                place = lemmas.beginning_with(longer).stop
