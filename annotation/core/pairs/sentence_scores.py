"""How good an example a sentence is, after the manner of GDEX (Kilgarriff et al. 2008)."""

import re
from bisect import insort
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import starmap
from math import prod
from operator import attrgetter

from annotation.core.campaigns.items import Fault, span_fault
from annotation.core.pairs.attachment import AttachmentCheck, is_finite_verb, verbs_of_clause
from annotation.core.pairs.cues import cues_of
from annotation.core.pairs.vocabulary import CONTENT, vocabulary_of
from huwic_base.words import word_key
from induction.core.classes.profiles import PROFILES
from induction.core.corpus.index import CorpusIndex
from induction.core.corpus.inflection import INFINITIVE, inflection
from induction.core.corpus.usages import CorpusToken, Usage

IDEAL_WORDS = range(6, 21)
RARE_PER_MILLION = 1
_LONGEST_ACRONYM = 5
_NEAR = 3  # A collocate that is more tokens away belongs ever more often to another word.
_NAME_SHARE = 0.25  # A word that has a capital so often within sentences is used in names.
_SHARE_OF_WORDS = 0.8  # At least so many of a good sentence's tokens are words.

_ENDING = re.compile(r"(?<![.…])[.!?][\"”»]?$")
_DEBRIS = re.compile(r"[^\w\s.,;:!?…'’\"„”“«»()%/\-–—\u0300-\u036f]+|_+|[,;:]{2,}|\w\.[^\W\d]\w+")
_DIALOGUE = re.compile(r"(?:^|\s)[-–—]+\s|[„“«(]|\"(?=\w)|\.\.\.|…|[:;!?](?=\s)")

_Violation = tuple[str, float, Sequence[str]]
"""A criterion, how many times it counts, and the words at fault."""


class SentenceScorer:
    """Scores the sentences of one corpus, whose frequencies tell it which words are common.

    The targets are of the index's part of speech.
    """

    def __init__(self, index: CorpusIndex, weights: Mapping[str, float]) -> None:
        self._weights, self._profile = weights, PROFILES[index.pos]
        self._auxiliaries = index.language.grammar.auxiliaries
        self._cues = cues_of(index.language.code)
        self._vocabulary = vocabulary_of(index)
        self._attachment = AttachmentCheck(index)
        self._capitalised_share = cache(lambda lemma: index.capitalised_share([lemma])[lemma])
        self._flaw_of = lru_cache(1 << 17)(self._flaw_of_word)

    def faults(self, usage: Usage, min_score: float = 0) -> tuple[Fault, ...]:
        """Each criterion that the usage's sentence violates, the gravest first.

        No more are looked for once they have brought its score below `min_score`.
        """
        text, target = usage.sentence.text, usage.adjective_token
        if span_fault(text, target.start, target.end):
            return (Fault("debris", 0.0, target.form),)
        faults: list[Fault] = []
        for name, times, evidence in self._violations(usage):
            if times > 0 and (weight := self._weights[name]):
                fault = Fault(name, round((1 - weight) ** times, 3), ", ".join(evidence))
                insort(faults, fault, key=attrgetter("factor"))
                if score_of(faults) < min_score:
                    break
        return tuple(faults)

    def score_upper_bound(self, tokens: int) -> float:
        """The best score that a sentence of so many tokens can be expected to have."""
        surplus = max(0, int(tokens * _SHARE_OF_WORDS) - IDEAL_WORDS[-1])
        return (1 - self._weights["long"]) ** surplus

    def _violations(self, usage: Usage) -> Iterator[_Violation]:
        """Those that are quickest to find come first."""
        text, tokens = usage.sentence.text, usage.sentence.tokens
        words = [token for token in tokens if token.form[:1].isalnum()]
        yield from _shape_violations(text, words)
        yield "verbless", not self._has_main_verb(tokens), ()
        yield from self._target_violations(usage, words)
        yield from self._relation_violations(usage)
        yield from self._word_violations(text, words)

    def _has_main_verb(self, tokens: Sequence[CorpusToken]) -> bool:
        is_subordinate, opens_clause = False, True
        for token in tokens:
            if token.pos == "PUNCT":
                opens_clause = True
            elif opens_clause and token.form.lower() != "a":  # "a ki" is the old "aki"
                is_subordinate, opens_clause = token.form.lower() in self._cues.subordinators, False
            if not is_subordinate and is_finite_verb(token):
                return True
        return False

    def _flaw_of_word(self, form: str, lemma: str, pos: str) -> str:
        if pos == "X" or (form.isupper() and len(form) > _LONGEST_ACRONYM):
            return "debris"
        if pos == "PROPN" or form[0].isdigit():
            return "particulars"
        old, form, lemma = self._cues.old_words, word_key(form), word_key(lemma)
        if old and old.fullmatch(f"{pos} {form}"):
            return "spelling"
        if pos not in CONTENT:
            return ""
        if self._vocabulary.has_old_vowel(form, lemma):
            return "spelling"
        return "rare" if self._vocabulary.is_rarer_than(lemma, RARE_PER_MILLION) else ""

    def _relation_violations(self, usage: Usage) -> Iterator[_Violation]:
        if self._profile.is_modifier:
            doubtful = self._attachment.doubtful_words(usage)
            yield "attachment", bool(doubtful), doubtful
            return
        distance = abs(usage.noun_index - usage.adjective_index)
        yield "distance", distance - _NEAR, [usage.noun_token.form]
        if self._profile.words_are_verbs:
            yield "auxiliary", self._is_auxiliary(usage), [usage.adjective_token.form]

    def _is_auxiliary(self, usage: Usage) -> bool:
        target, tagset = usage.adjective_token, usage.sentence.tagset
        if usage.adjective not in self._auxiliaries:
            return target.pos == "AUX"
        others = (verb for verb in verbs_of_clause(usage) if verb is not target)
        return any(inflection(tagset, verb.tag).verb_form == INFINITIVE for verb in others)

    def _target_violations(self, usage: Usage, words: list[CorpusToken]) -> Iterator[_Violation]:
        target, noun = usage.adjective_token, usage.noun_token
        lemma, form = target.lemma.lower(), target.form.lower()
        lemmas = {lemma, *(_verb_lemmas(usage) if self._profile.words_are_verbs else ())}
        again = [
            word.form
            for word in words
            if word is not target and (word.lemma.lower() in lemmas or word.form.lower() == form)
        ]
        yield _once_per_word("repeated", again)
        capitals = [
            token.form
            for token in (target, noun)
            if token.form[:1].isupper()
            # The first word always has a capital, so its use elsewhere decides.
            and (token.start > words[0].start or self._capitalised_share(lemma) > _NAME_SHARE)
        ]
        yield "name", bool(capitals), capitals

    def _word_violations(self, text: str, words: list[CorpusToken]) -> Iterator[_Violation]:
        cues = self._cues
        flawed = {"debris": _DEBRIS.findall(text)}
        if cues.old_phrases:
            flawed["spelling"] = cues.old_phrases.findall(text)
        for form, lemma, pos, _tag, _start, _end in words:
            if flaw := self._flaw_of(form, lemma, pos):
                flawed.setdefault(flaw, []).append(form)
        if old := flawed.pop("spelling", None):
            # One old form shows that the text is old. Further ones add little to that.
            yield "spelling", (len(old) + 1) / 2, old
        yield from starmap(_once_per_word, flawed.items())

        forms = [word.form.lower() for word in words]
        opens = bool(forms) and forms[0] in cues.openers
        yield "opening", opens, forms[:1]
        rest = forms[1:] if opens else forms
        yield _once_per_word("reference", [form for form in rest if form in cues.references])


def score_of(faults: Sequence[Fault]) -> float:
    """The score of a sentence with these faults, from 0 to 1. Without any, it is 1."""
    return round(prod([fault.factor for fault in faults], start=1.0), 3)


def _verb_lemmas(usage: Usage) -> Iterator[str]:
    """The verb with its preverb and, if that stands apart anywhere in the sentence, without it."""
    yield usage.adjective
    for token in usage.sentence.tokens:
        if token.pos in ("ADV", "PART"):
            yield usage.adjective.removeprefix(token.form.lower())


def _shape_violations(text: str, words: list[CorpusToken]) -> Iterator[_Violation]:
    unpaired = text.count("(") != text.count(")") or sum(map(text.count, '"„”“«»')) % 2 == 1
    opening = text.lstrip('"„“«–—- ')[:1]
    yield "fragment", unpaired or not opening.isupper() or not _ENDING.search(text), ()
    yield "short", IDEAL_WORDS.start - len(words), ()
    yield "long", len(words) - IDEAL_WORDS[-1], ()
    yield _once_per_word("dialogue", [mark.strip() for mark in _DIALOGUE.findall(text)])


def _once_per_word(criterion: str, words: Sequence[str]) -> _Violation:
    return criterion, len(words), words
