"""Finds usages whose adjective stands beside its noun, but may well not modify it."""

import re
from functools import cache
from itertools import chain, takewhile

from annotation.core.pairs.cues import cues_of
from annotation.core.pairs.vocabulary import vocabulary_of
from huwic_base.words import word_key
from induction.core.corpus.index import CorpusIndex
from induction.core.corpus.usages import CorpusToken, Usage

_ESTABLISHED = 4
"""A phrase that the corpus has so many times is no accident of word order."""
_OFTEN, _MOSTLY = 0.2, 0.6
"""Shares of a word's tokens that are tagged as nouns."""
_SELDOM, _HARDLY = 0.25, 0.1
"""Shares of an adjective's tokens that stand with a noun."""
_STRAY_PER_MILLION = 0.4
_STRAY_LETTERS = 6
"""A very rare noun that is longer is mostly a compound. A shorter one is mostly a misprint."""

_VERBS = ("VERB", "AUX")
_NOT_FINITE = re.compile(r"VerbForm=(?:Inf|Part|Conv|Ger)|\[Inf|^VB[GN]$")
_POSSESSED = re.compile(r"Person\[psor\]=3|Poss\.3")


def is_finite_verb(token: CorpusToken) -> bool:
    """Whether the token can be the verb of a clause."""
    return token.pos in _VERBS and not _NOT_FINITE.search(token.tag)


class AttachmentCheck:
    """Judges by a sentence's tags, and by how its corpus uses the same words elsewhere."""

    def __init__(self, index: CorpusIndex) -> None:
        self._index = index
        self._cues = cues_of(index.language.code)
        self._vocabulary = vocabulary_of(index)
        self._noun_share = cache(self._vocabulary.noun_share)
        self._attributive_share = cache(self._share_with_a_noun)

    def doubtful_words(self, usage: Usage) -> list[str]:
        """The words that suggest another reading of the phrase. Empty if there are none."""
        adjective, noun = usage.adjective_token, usage.noun_token
        noun_follows = usage.noun_index > usage.adjective_index
        if noun_follows and (later := self._later_head(usage)):
            return [noun.form, later.form]
        if self._is_no_noun(noun) and not self._is_established(usage):
            return [noun.form]
        if noun_follows and (self._stands_for_a_noun(usage) or self._is_predicate(usage)):
            return [adjective.form]
        return []

    def _later_head(self, usage: Usage) -> CorpusToken | None:
        """The next noun, if the adjective's own only modifies it: nehéz bronz hamutartón."""
        tokens, place = usage.sentence.tokens, usage.noun_index
        if place + 1 == len(tokens) or tokens[place + 1].pos != "NOUN":
            return None
        noun, later = tokens[place : place + 2]
        if not _is_uninflected(noun):
            return None
        if not _POSSESSED.search(later.tag):
            return later
        # A possessor keeps its adjective (az öreg gróf kalapja), but half a compound does not.
        is_compound = self._vocabulary.has_noun(word_key(noun.lemma + later.lemma))
        return later if is_compound and self._count(usage.adjective_token, later) else None

    def _is_no_noun(self, noun: CorpusToken) -> bool:
        """A misprint, or a word that is elsewhere of another part of speech: ép ugy."""
        lemma = word_key(noun.lemma)
        is_short = len(lemma) <= _STRAY_LETTERS
        if is_short and self._vocabulary.is_rarer_than(lemma, _STRAY_PER_MILLION):
            return True
        return len(noun.form) == 1 or (self._noun_share(lemma) < _OFTEN and _is_uninflected(noun))

    def _stands_for_a_noun(self, usage: Usage) -> bool:
        """A possessor or a subject: az idegen lelkét, a kocsis ásót élesített."""
        if _pos_before(usage) not in ("DET", "PROPN"):
            return False
        adjective, noun = usage.adjective_token, usage.noun_token
        lemma = word_key(adjective.lemma)
        noun_share, agents = self._noun_share(lemma), self._cues.agent_participles
        may_be_noun = noun_share >= _OFTEN or self._attributive_share(lemma) < _SELDOM
        if _POSSESSED.search(noun.tag):
            is_agent = bool(agents and agents.fullmatch(lemma))
            return (may_be_noun or is_agent) and not self._is_established(usage)
        is_likely = noun_share >= _MOSTLY or (may_be_noun and "Acc" in noun.tag)
        return is_likely and self._count(adjective, noun) == 1

    def _is_predicate(self, usage: Usage) -> bool:
        """One that takes a complement (kénytelen gyermekét otthagyni), or is really a verb."""
        if _pos_before(usage) == "DET":
            return False
        is_predicative = self._attributive_share(word_key(usage.adjective_token.lemma)) < _HARDLY
        return (is_predicative or self._heads_clause(usage)) and not self._is_established(usage)

    def _heads_clause(self, usage: Usage) -> bool:
        """In a clause without a finite verb: megjelent pillanatra, nem szabad fát vágni."""
        if _is_uninflected(usage.noun_token):
            return False
        verbs, past = verbs_of_clause(usage), self._cues.past_tense
        if any(map(is_finite_verb, verbs)):
            return False
        return bool(verbs or (past and past.fullmatch(usage.adjective_token.form)))

    def _share_with_a_noun(self, lemma: str) -> float:
        freq = self._index.adjective_freq([lemma])[lemma]
        return self._index.usage_count(lemma) / freq if freq else 1.0

    def _is_established(self, usage: Usage) -> bool:
        return self._count(usage.adjective_token, usage.noun_token) >= _ESTABLISHED

    def _count(self, adjective: CorpusToken, noun: CorpusToken) -> int:
        return self._index.usage_count(word_key(adjective.lemma), word_key(noun.lemma))


def _is_uninflected(token: CorpusToken) -> bool:
    return len(token.form) == len(token.lemma)  # The two may differ in case and in spelling.


def _pos_before(usage: Usage) -> str:
    return usage.sentence.tokens[usage.adjective_index - 1].pos if usage.adjective_index else ""


def verbs_of_clause(usage: Usage) -> list[CorpusToken]:
    """The verbs that no punctuation mark parts from the target."""
    tokens, place = usage.sentence.tokens, usage.adjective_index
    sides = (
        takewhile(lambda token: token.pos != "PUNCT", side)
        for side in (tokens[:place][::-1], tokens[place:])
    )
    return [token for token in chain.from_iterable(sides) if token.pos in _VERBS]
