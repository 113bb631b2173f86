"""How good an example a sentence is, after the manner of GDEX (Kilgarriff et al. 2008)."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import starmap
from math import prod
from pathlib import Path

from annotation.core.campaigns.items import Fault, span_fault
from annotation.core.pairs.cues import cues_of
from huwic_base.words import word_key
from induction.core.corpus.folder import CorpusFigures
from induction.core.corpus.index import CorpusIndex
from induction.core.corpus.usages import CorpusToken, Usage

IDEAL_WORDS = range(6, 21)
RARE_PER_MILLION = 1
_LEMMAS_PER_CLASS = 40_000
_CORPORA_REMEMBERED = 4
_LONGEST_ACRONYM = 5
_SHARE_OF_WORDS = 0.8  # At least so many of a good sentence's tokens are words.
_VERBS = ("VERB", "AUX")
_CONTENT = frozenset({"NOUN", "VERB", "ADJ", "ADV"})

_ENDING = re.compile(r"(?<![.…])[.!?][\"”»]?$")
_DEBRIS = re.compile(r"[^\w\s.,;:!?…'’\"„”“«»()%/\-–—\u0300-\u036f]+|_+|[,;:]{2,}|\w\.[^\W\d]\w+")
_DIALOGUE = re.compile(r"(?:^|\s)[-–—]+\s|[„“«(]|\"(?=\w)|\.\.\.|…|[:;!?](?=\s)")
_NOT_FINITE = re.compile(r"VerbForm=(?:Inf|Part|Conv|Ger)|\[Inf|^VB[GN]$")

_Violation = tuple[str, float, Sequence[str]]
"""A criterion, how many times it counts, and the words at fault."""


class SentenceScorer:
    """Scores the sentences of one corpus, whose frequencies tell it which words are common."""

    def __init__(self, index: CorpusIndex, weights: Mapping[str, float]) -> None:
        self._weights = weights
        self._cues = cues_of(index.language.code)
        self._common, self._misspelt = _vocabulary(index.folder, index.figures)
        self._flaw_of = lru_cache(1 << 17)(self._flaw_of_word)

    def faults(self, usage: Usage) -> tuple[Fault, ...]:
        """Each criterion that the usage's sentence violates, the gravest first."""
        text, target = usage.sentence.text, usage.adjective_token
        if span_fault(text, target.start, target.end):
            return (Fault("debris", 0.0, target.form),)
        tokens = usage.sentence.tokens
        words = [token for token in tokens if token.form[:1].isalnum()]
        violations = (
            *_shape_violations(text, words),
            ("verbless", not self._has_main_verb(tokens), ()),
            *_target_violations(usage, words),
            *self._word_violations(text, words),
        )
        faults = [
            Fault(name, round((1 - self._weights[name]) ** times, 3), ", ".join(evidence))
            for name, times, evidence in violations
            if times > 0 and self._weights[name]
        ]
        return tuple(sorted(faults, key=lambda fault: fault.factor))

    def score_upper_bound(self, tokens: int) -> float:
        """The best score that a sentence of so many tokens can be expected to have."""
        surplus = max(0, int(tokens * _SHARE_OF_WORDS) - IDEAL_WORDS[-1])
        return (1 - self._weights["long"]) ** surplus

    def _has_main_verb(self, tokens: Sequence[CorpusToken]) -> bool:
        is_subordinate, opens_clause = False, True
        for token in tokens:
            if token.pos == "PUNCT":
                opens_clause = True
            elif opens_clause and token.form.lower() != "a":  # "a ki" is the old "aki"
                is_subordinate, opens_clause = token.form.lower() in self._cues.subordinators, False
            if token.pos in _VERBS and not is_subordinate and not _NOT_FINITE.search(token.tag):
                return True
        return False

    def _flaw_of_word(self, form: str, lemma: str, pos: str) -> str:
        old, lemma = self._cues.old_words, word_key(lemma)
        if pos == "X" or (form.isupper() and len(form) > _LONGEST_ACRONYM):
            return "debris"
        if pos == "PROPN" or form[0].isdigit():
            return "particulars"
        is_misspelt = pos in _CONTENT and lemma in self._misspelt  # Only content words count.
        if is_misspelt or (old and old.fullmatch(f"{pos} {word_key(form)}")):
            return "spelling"
        return "rare" if pos in _CONTENT and lemma not in self._common else ""

    def _word_violations(self, text: str, words: list[CorpusToken]) -> Iterator[_Violation]:
        cues = self._cues
        flawed = {"debris": _DEBRIS.findall(text)}
        if cues.old_phrases:
            flawed["spelling"] = cues.old_phrases.findall(text)
        for form, lemma, pos, _tag, _start, _end in words:
            if flaw := self._flaw_of(form, lemma, pos):
                flawed.setdefault(flaw, []).append(form)
        yield from starmap(_once_per_word, flawed.items())

        forms = [word.form.lower() for word in words]
        opens = bool(forms) and forms[0] in cues.openers
        yield "opening", opens, forms[:1]
        rest = forms[1:] if opens else forms
        yield _once_per_word("reference", [form for form in rest if form in cues.references])


def score_of(faults: Sequence[Fault]) -> float:
    """The score of a sentence with these faults, from 0 to 1. Without any, it is 1."""
    return round(prod((fault.factor for fault in faults), start=1.0), 3)


def _shape_violations(text: str, words: list[CorpusToken]) -> Iterator[_Violation]:
    unpaired = text.count("(") != text.count(")") or sum(map(text.count, '"„”“«»')) % 2 == 1
    opening = text.lstrip('"„“«–—- ')[:1]
    yield "fragment", unpaired or not opening.isupper() or not _ENDING.search(text), ()
    yield "short", IDEAL_WORDS.start - len(words), ()
    yield "long", len(words) - IDEAL_WORDS[-1], ()
    yield _once_per_word("dialogue", [mark.strip() for mark in _DIALOGUE.findall(text)])


def _target_violations(usage: Usage, words: list[CorpusToken]) -> Iterator[_Violation]:
    target, noun = usage.adjective_token, usage.noun_token
    lemma, form = target.lemma.lower(), target.form.lower()
    again = [
        word.form
        for word in words
        if word is not target and (word.lemma.lower() == lemma or word.form.lower() == form)
    ]
    yield _once_per_word("repeated", again)
    capitals = [t.form for t in (target, noun) if t.form[:1].isupper() and t.start > words[0].start]
    yield "name", bool(capitals), capitals


def _once_per_word(criterion: str, words: Sequence[str]) -> _Violation:
    return criterion, len(words), words


@lru_cache(_CORPORA_REMEMBERED)
def _vocabulary(folder: Path, figures: CorpusFigures) -> tuple[frozenset[str], frozenset[str]]:
    """The common lemmas and the misspelt ones. `figures` tell an index from one it replaced."""
    index = CorpusIndex(folder)
    freq: Counter[str] = Counter()
    for pos in sorted(_CONTENT):
        freq.update(index.frequency_list(pos, limit=_LEMMAS_PER_CLASS))
    min_count = RARE_PER_MILLION * figures.tokens / 1e6
    common = frozenset(lemma for lemma, count in freq.items() if count >= min_count)
    long, short = cues_of(index.language.code).shortened_vowels
    return common, frozenset(_short_vowel_spellings(freq, long, short) if long else ())


def _short_vowel_spellings(freq: Mapping[str, int], long: str, short: str) -> set[str]:
    """Lemmas like "sziv", which the corpus has more often with the long vowel of "szív"."""
    shorten = str.maketrans(long, short)
    spellings = (
        (spelling, lemma)
        for lemma in filter(re.compile(f"[{long}]").search, freq)
        for spelling in (lemma.translate(shorten), lemma[:-1].translate(shorten) + lemma[-1])
    )
    return {
        spelling
        for spelling, lemma in spellings
        if spelling != lemma and freq[lemma] > freq.get(spelling, 0)
    }
