"""Reads and scores the usages of phrases, from several corpora."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice
from sys import maxsize

import numpy as np

from annotation.core.campaigns.items import Fault, UsageDraft, span_fault
from annotation.core.campaigns.sources import group_of, source_of
from annotation.core.pairs.criteria import DEFAULT_WEIGHTS
from annotation.core.pairs.duplicates import Wording
from annotation.core.pairs.recipe import MIN_SCORE, Recipe
from annotation.core.pairs.sentence_scores import SentenceScorer, score_of
from annotation.core.pairs.source_filters import check_patterns
from annotation.core.pairs.words import MarkedSentence, WordToPair
from huwic_base.errors import BadInput, NotFound
from huwic_base.i18n import gettext as _
from induction.core.classes.profiles import PROFILES
from induction.core.corpus.collocates import ADJECTIVE, Collocate
from induction.core.corpus.folder import keep_open
from induction.core.corpus.index import CorpusIndex
from induction.core.corpus.inflection import inflection
from induction.core.corpus.spellings import Spellings
from induction.core.corpus.usages import Usage, UsageLocation

_SHORTEST, _LONGEST = 8, 19
"""Sentences of so many tokens are read first: they are the likeliest to be good."""
_CONSIDERED_PER_READ = 6
"""How many usages are considered, by their length alone, for each one that is read."""
_READ_AT_ONCE = 64
_GOLDEN_RATIO = 0.6180339887
_SAMPLED_WORDS = 30
_SAMPLED_COLLOCATES = 10

Phrase = tuple[str, str]
"""A word and a collocate. No two parts of speech have a collocate's relation in common."""


@dataclass(frozen=True)
class ScoredUsage:
    """A usage in a corpus, with its sentence's score."""

    corpus: str
    usage: Usage
    score: float
    faults: tuple[Fault, ...]
    marked_good: bool = False
    pos: str = ADJECTIVE

    @property
    def preference(self) -> tuple[bool, float]:
        """Higher is better: a linguist's mark counts first, and then the score."""
        return self.marked_good, self.score

    @property
    def key(self) -> str:
        """What names this usage among all the corpora's."""
        document, number = self.usage.sentence.address
        key = f"{self.corpus}/{document}#{number}:{self.usage.adjective_index}"
        return key if PROFILES[self.pos].is_modifier else f"{key}:{self.usage.noun_index}"

    @cached_property
    def preverb_span(self) -> tuple[int | None, int | None]:
        """The offsets of the verb's preverb, if the two are apart."""
        preverb = self.usage.preverb_token
        return (preverb.start, preverb.end) if preverb else (None, None)

    @cached_property
    def grammar(self) -> dict[str, str]:
        """What two usages of a noun or a verb can have in common. An adjective's do not vary."""
        usage, profile = self.usage, PROFILES[self.pos]
        if profile.is_modifier:
            return {}
        noun = usage.adjective_token if profile.words_are_nouns else usage.noun_token
        return {
            "relation": Collocate.parse(usage.noun).relation,
            "case": inflection(usage.sentence.tagset, noun.tag).case,
            "form": usage.adjective_token.form.lower(),
        }

    @cached_property
    def source(self) -> str:
        """The name of its file, as CORPUS/PATH."""
        return source_of(self.corpus, self.usage.sentence.source)

    @cached_property
    def group(self) -> str:
        """The corpus, or its top folder, that the file is in."""
        return group_of(self.source)

    @cached_property
    def wording(self) -> Wording:
        """Its sentence's words, by which near-duplicates are found."""
        return Wording(self.usage.sentence.text)


class UsageReader:
    """Reads corpora under a recipe. It gives each sentence once, so each draw needs a new one.

    The indexes are of one part of speech.
    """

    def __init__(
        self, corpora: Mapping[str, CorpusIndex], recipe: Recipe, spellings: Spellings | None = None
    ) -> None:
        check_sources(corpora, recipe)
        self.recipe = recipe
        first = next(iter(corpora.values()))
        self.pos, self.spellings = first.pos, spellings or Spellings(first.language.code)
        self._corpora = {name: index.joined(self.spellings) for name, index in corpora.items()}
        weights = DEFAULT_WEIGHTS | recipe.weights
        self._scorers = {name: SentenceScorer(index, weights) for name, index in corpora.items()}
        self._read: defaultdict[tuple[str, Phrase], set[tuple[int, int]]] = defaultdict(set)
        self._min_scores = {name: self._min_score_of(name) for name in corpora}

    def keep_open(self) -> None:
        """Keep the corpora's files open, since a draw reads them many times."""
        keep_open(self._corpora.values())

    def collocate_counts(self, word: WordToPair) -> dict[str, int]:
        """How often the word stands with its senses' collocates, in the corpus that has it most."""
        most: dict[str, int] = {}
        collocates = [collocate for sense in word.senses for collocate in sense.collocates]
        for index in self._corpora.values():
            for collocate, count in index.pairs.among(word.lemma, collocates).items():
                most[collocate] = max(count, most.get(collocate, 0))
        return most

    def read(self, phrases: Sequence[Phrase], depth: int) -> dict[Phrase, list[ScoredUsage]]:
        """The new usages of each phrase that score well enough.

        Reading goes on where it stopped, up to `depth` sentences a phrase in each corpus.
        """
        found = defaultdict(list)
        for corpus, index in self._corpora.items():
            locations = index.usage_locations(phrases, per_pair=_CONSIDERED_PER_READ * depth)
            wanted = {
                number: phrase
                for phrase, spots in locations.items()
                for number in self._unread(corpus, phrase, spots, depth)
            }
            for number, usage in _usages_at(index, wanted):
                word, collocate = wanted[number]
                scored = self._scored(corpus, replace(usage, adjective=word, noun=collocate))
                if scored.score > 0 and scored.score >= self._min_scores[corpus]:
                    found[wanted[number]].append(scored)
        return found

    def _unread(
        self, corpus: str, phrase: Phrase, spots: list[UsageLocation], depth: int
    ) -> Iterator[int]:
        """The usages to read next. Sentences alike in length and target's place count as copies."""
        read = self._read[corpus, phrase]
        scorer, min_score = self._scorers[corpus], self._min_scores[corpus]
        for spot in sorted(spots, key=_reading_order):
            if len(read) >= depth:
                return
            if (spot.length, spot.place) not in read and self._admits(corpus, spot.source):
                read.add((spot.length, spot.place))
                if scorer.score_upper_bound(spot.length) >= min_score:
                    yield spot.number

    def marked_good(self, word: WordToPair) -> Iterator[ScoredUsage]:
        """The usages that a linguist marked good, whatever their score, if their offsets hold."""
        for mark in word.marks:
            if mark.good and mark.corpus in self._corpora:
                for usage in self._marked_usages(word.lemma, mark)[:1]:
                    sentence, target = usage.sentence, usage.adjective_token
                    is_intact = not span_fault(sentence.text, target.start, target.end)
                    if is_intact and self._admits(mark.corpus, sentence.source):
                        yield self._scored(mark.corpus, usage, marked_good=True)

    def drafts(self, usages: Sequence[tuple[ScoredUsage, str]]) -> list[UsageDraft]:
        """Usages, each given with the id of its sense, as items keep them."""
        contexts = {}
        for corpus, index in self._corpora.items():
            addresses = [e.usage.sentence.address for e, _sense in usages if e.corpus == corpus]
            contexts[corpus] = iter(index.contexts(addresses))
        drafts = []
        for scored, sense in usages:
            sentence, target = scored.usage.sentence, scored.usage.adjective_token
            context = next(contexts[scored.corpus])
            drafts.append(
                UsageDraft(
                    sentence.text,
                    target.start,
                    target.end,
                    noun=scored.usage.noun,
                    sense=sense,
                    before=context.before,
                    after=context.after,
                    tokens=tuple(token[1:] for token in sentence.tokens),
                    corpus=scored.corpus,
                    source=sentence.source,
                    document=sentence.address.document,
                    sentence_number=sentence.address.number,
                    score=scored.score,
                    faults=scored.faults,
                    preverb_start=scored.preverb_span[0],
                    preverb_end=scored.preverb_span[1],
                )
            )
        return drafts

    def _min_score_of(self, corpus: str) -> float:
        """By default lower in a corpus where all sentences score low, such as transcripts."""
        if self.recipe.min_score is not None:
            return self.recipe.min_score
        index = self._corpora[corpus]
        words = index.pair_counts(index.commonest_adjectives(_SAMPLED_WORDS))
        phrases = [
            (word, collocate)
            for word, collocates in words.items()
            for collocate in islice(collocates, _SAMPLED_COLLOCATES)
        ]
        usages = chain.from_iterable(index.usages(phrases, per_pair=1).values())
        scores = sorted(score_of(self._scorers[corpus].faults(usage)) for usage in usages)
        return min(MIN_SCORE, scores[len(scores) * 9 // 10] / 2) if scores else MIN_SCORE

    def _admits(self, corpus: str, path: str) -> bool:
        return self.recipe.admits(source_of(corpus, path))

    def _scored(self, corpus: str, usage: Usage, *, marked_good: bool = False) -> ScoredUsage:
        faults = self._scorers[corpus].faults(usage, 0 if marked_good else self._min_scores[corpus])
        return ScoredUsage(corpus, usage, score_of(faults), faults, marked_good, self.pos)

    def _marked_usages(self, lemma: str, mark: MarkedSentence) -> list[Usage]:
        """Empty if the corpus of that name has been replaced since, and lacks the sentence."""
        index = self._corpora[mark.corpus]
        try:
            sentence = index.sentence(mark.address)
        except NotFound:
            return []
        [spots] = index.usage_locations([(lemma, mark.noun)], per_pair=maxsize).values()
        likeness = len(sentence.tokens), sentence.source
        alike = (spot.number for spot in spots if (spot.length, spot.source) == likeness)
        return [
            replace(usage, adjective=lemma, noun=mark.noun)
            for _number, usage in _usages_at(index, alike)
            if usage.sentence.address == mark.address
        ]


def _usages_at(index: CorpusIndex, numbers: Iterable[int]) -> Iterator[tuple[int, Usage]]:
    """Read in small batches: most are discarded, and holding them slows garbage collection."""
    ordered = np.fromiter(numbers, np.int64)
    ordered = ordered[np.argsort(index.tokens_at(ordered), kind="stable")]
    for start in range(0, len(ordered), _READ_AT_ONCE):
        yield from index.usages_at(ordered[start : start + _READ_AT_ONCE].tolist()).items()


def _reading_order(spot: UsageLocation) -> float:
    """The distance from the preferred lengths. Ties fall evenly over the whole corpus."""
    return max(_SHORTEST - spot.length, spot.length - _LONGEST, 0) + spot.token * _GOLDEN_RATIO % 1


def check_sources(corpora: Mapping[str, CorpusIndex], recipe: Recipe) -> None:
    """Refuse a recipe whose patterns match nothing in the corpora, or leave no source."""
    if not corpora:
        raise BadInput(_("Choose at least one corpus."), field="corpora")
    sources = [source_of(name, path) for name, index in corpora.items() for path in index.sources()]
    for field in ("only", "exclude", "quotas"):
        check_patterns(getattr(recipe, field), sources, field=field)
    if not any(map(recipe.admits, sources)):
        raise BadInput(_("These filters leave no source to draw from."), field="exclude")
