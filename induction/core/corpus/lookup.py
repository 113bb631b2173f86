"""Finds the words that a reader may mean by what they typed, with or without its accents."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from huwic_base.words import search_key, word_key
from induction.core.corpus.collocates import VERB
from induction.core.corpus.joined import JoinedIndex
from induction.core.corpus.relations.grammar import Grammar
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
    if index.pos == VERB:
        forms.update(_as_verb_lemmas(typed, index.language.grammar))
    alike = (lemma for form in forms for lemma in _with_any_accents(form, lemmas))
    for lemma in index.spellings.distinct(sorted({*forms, *alike})):
        if spellings := index.adjective_spellings(lemma):
            yield FoundWord(next(iter(index.spellings.joined(spellings))), index.pos, spellings)


def _as_verb_lemmas(typed: str, grammar: Grammar) -> Iterator[str]:
    """With its preverb in front and in the usual spelling: "tűnik föl" is "feltűnik"."""
    verb, _space, preverb = typed.partition(" ")
    yield (joined := preverb + verb)
    for variant, usual in grammar.preverb_spellings.items():
        if search_key(joined).startswith(search_key(variant)):
            yield usual + joined[len(variant) :]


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
