"""What a corpus's frequencies tell about a word: how common it is, as what, and how it is spelt."""

import re
from collections import Counter
from functools import lru_cache
from itertools import takewhile
from operator import eq
from pathlib import Path

from annotation.core.pairs.cues import cues_of
from induction.core.corpus.folder import CorpusFigures
from induction.core.corpus.index import CorpusIndex
from induction.core.corpus.spellings import usual_spellings

CONTENT = frozenset({"NOUN", "VERB", "ADJ", "ADV"})
_LEMMAS_PER_CLASS = 40_000
_CORPORA_REMEMBERED = 4


class Vocabulary:
    """The commoner content words of one corpus. Words are given as keys (`word_key`)."""

    def __init__(self, index: CorpusIndex) -> None:
        self._millions = index.figures.tokens / 1e6
        self._cues = cues_of(index.language.code)
        self._shorten = str.maketrans(*self._cues.shortened_vowels)
        self._freq_by_pos = {
            pos: index.frequency_list(pos, limit=_LEMMAS_PER_CLASS) for pos in sorted(CONTENT)
        }
        self._freq: Counter[str] = Counter()
        for freq in self._freq_by_pos.values():
            self._freq.update(freq)
        self._usual = self._usual_by_short_spelling(index.language.code)

    def _usual_by_short_spelling(self, language: str) -> dict[str, str]:
        """The usual spelling of each word that is ever spelt with a vowel that old print varies."""
        long_vowels = self._cues.shortened_vowels[0]
        lemmas = filter(re.compile(f"[{long_vowels}]").search, self._freq) if long_vowels else ()
        freq = {
            spelling: self._freq[spelling]
            for lemma in lemmas
            for spelling in (lemma, lemma.translate(self._shorten))
        }
        usual = usual_spellings(freq, language)
        return {lemma.translate(self._shorten): spelling for lemma, spelling in usual.items()}

    def is_rarer_than(self, lemma: str, per_million: float) -> bool:
        """Whether the lemma occurs less often than this in a million tokens."""
        return self._freq[lemma] < per_million * self._millions

    def noun_share(self, lemma: str) -> float:
        """The share of the word's tokens that are tagged as nouns. It is 1 for an unknown word."""
        spellings = {lemma, self._usual.get(lemma.translate(self._shorten), lemma)}
        total = sum(self._freq[spelling] for spelling in spellings)
        nouns = sum(self._freq_by_pos["NOUN"].get(spelling, 0) for spelling in spellings)
        return nouns / total if total else 1.0

    def has_noun(self, lemma: str) -> bool:
        """Whether the corpus has this noun."""
        return lemma in self._freq_by_pos["NOUN"]

    def has_old_vowel(self, form: str, lemma: str) -> bool:
        """Whether a vowel's length differs from that in the lemma's usual spelling: uton, út."""
        short = lemma.translate(self._shorten)
        usual = self._usual.get(short, lemma)
        # Where the short vowel is usual, the long one may yet be today's: old texts outnumber it.
        if form.startswith(usual) or (usual == short and short in self._usual):
            return False
        stem = sum(takewhile(bool, map(eq, form.translate(self._shorten), short)))
        if form[:stem] == usual[:stem]:
            return False
        regular = self._cues.regular_shortening
        return not (regular and regular.fullmatch(f"{usual} {form[stem:]}"))


def vocabulary_of(index: CorpusIndex) -> Vocabulary:
    """The vocabulary of a corpus, which is read once in a process."""
    return _remembered(index.folder, index.figures)


@lru_cache(_CORPORA_REMEMBERED)
def _remembered(folder: Path, figures: CorpusFigures) -> Vocabulary:
    """`figures` tell an index from one that it replaced."""
    return Vocabulary(CorpusIndex(folder))
