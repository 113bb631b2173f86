"""Several corpora, read as one supply of scored examples."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice

from annotation.core.campaigns.items import Fault, UsageDraft, span_fault
from annotation.core.campaigns.sources import source_of
from annotation.core.pairs.adjectives import Adjective, Mark
from annotation.core.pairs.criteria import DEFAULT_WEIGHTS
from annotation.core.pairs.duplicates import Wording
from annotation.core.pairs.judge import Judge, score_of
from annotation.core.pairs.recipe import MIN_SCORE, Recipe
from annotation.core.pairs.source_filters import check_patterns
from huwic_base.errors import BadInput, NotFound
from huwic_base.i18n import gettext as _
from huwic_base.words import word_key
from induction.core.corpus.index import CorpusIndex
from induction.core.corpus.open_shards import keep_open
from induction.core.corpus.usages import Usage, UsageLocation

_SHORTEST, _LONGEST = 8, 19
"""Sentences of so many tokens are read first: they are the likeliest to be good."""
_LOOKED_AT = 6
"""Occurrences, for each one that is read."""
_AT_ONCE = 64
_GOLDEN = 0.6180339887
_SAMPLED_ADJECTIVES = 30
_SAMPLED_NOUNS = 10

Phrase = tuple[str, str]
"""An adjective and a noun."""


@dataclass(frozen=True)
class Example:
    corpus: str
    usage: Usage
    score: float
    faults: tuple[Fault, ...]
    marked_good: bool = False

    @property
    def merit(self) -> tuple[bool, float]:
        return self.marked_good, self.score

    @property
    def key(self) -> str:
        document, number = self.usage.sentence.address
        return f"{self.corpus}/{document}#{number}:{self.usage.adjective_index}"

    @cached_property
    def source(self) -> str:
        return source_of(self.corpus, self.usage.sentence.source)

    @cached_property
    def wording(self) -> Wording:
        return Wording(self.usage.sentence.text)


class Library:
    """It gives each sentence once, so each drawing needs a new one."""

    def __init__(self, corpora: Mapping[str, CorpusIndex], recipe: Recipe) -> None:
        check_sources(corpora, recipe)
        self.recipe = recipe
        self._corpora = corpora
        weights = DEFAULT_WEIGHTS | recipe.weights
        self._judges = {name: Judge(index, weights) for name, index in corpora.items()}
        self._read: defaultdict[tuple[str, Phrase], set[tuple[int, int]]] = defaultdict(set)
        self._floors = {name: self._floor_of(name) for name in corpora}

    def keep_open(self) -> None:
        keep_open(self._corpora.values())

    def occurrences(self, adjective: Adjective) -> dict[str, int]:
        """How often the adjective stands with each noun, in the corpus that has it most."""
        most: dict[str, int] = {}
        for index in self._corpora.values():
            for noun, count in index.pair_counts([adjective.lemma])[adjective.lemma].items():
                most[noun] = max(count, most.get(noun, 0))
        return most

    def read(self, phrases: Sequence[Phrase], depth: int) -> dict[Phrase, list[Example]]:
        """Read each phrase on, to `depth` sentences in each corpus. Gives those that will do."""
        found = defaultdict(list)
        for corpus, index in self._corpora.items():
            wanted = {
                token: phrase
                for phrase, spots in index.usage_locations(
                    phrases, per_pair=_LOOKED_AT * depth
                ).items()
                for token in self._unread(corpus, phrase, spots, depth)
            }
            for token, usage in _usages_at(index, wanted):
                example = self._example(corpus, usage)
                if example.score > 0 and example.score >= self._floors[corpus]:
                    found[wanted[token]].append(example)
        return found

    def _unread(
        self, corpus: str, phrase: Phrase, spots: list[UsageLocation], depth: int
    ) -> Iterator[int]:
        """Corpora repeat themselves: one length and one place of the target count as one text."""
        read, judge, floor = self._read[corpus, phrase], self._judges[corpus], self._floors[corpus]
        for spot in sorted(spots, key=_misfit):
            if len(read) >= depth:
                return
            if (spot.length, spot.place) not in read and self._admits(corpus, spot.source):
                read.add((spot.length, spot.place))
                if judge.hope_for(spot.length) >= floor:
                    yield spot.token

    def marked_good(self, adjective: Adjective) -> Iterator[Example]:
        """Whatever their score, as long as a release could mark the word in them."""
        for mark in adjective.marks:
            if mark.good and mark.corpus in self._corpora:
                for usage in self._marked_usages(adjective.lemma, mark)[:1]:
                    sentence, target = usage.sentence, usage.adjective_token
                    is_intact = not span_fault(sentence.text, target.start, target.end)
                    if is_intact and self._admits(mark.corpus, sentence.source):
                        yield self._example(mark.corpus, usage, marked_good=True)

    def drafts(self, examples: Sequence[tuple[Example, str]]) -> list[UsageDraft]:
        """Examples, each with the id of its sense, as items keep them."""
        contexts = {}
        for corpus, index in self._corpora.items():
            addresses = [e.usage.sentence.address for e, _sense in examples if e.corpus == corpus]
            contexts[corpus] = iter(index.contexts(addresses))
        drafts = []
        for example, sense in examples:
            sentence, target = example.usage.sentence, example.usage.adjective_token
            context = next(contexts[example.corpus])
            drafts.append(
                UsageDraft(
                    sentence.text,
                    target.start,
                    target.end,
                    noun=example.usage.noun,
                    sense=sense,
                    before=context.before,
                    after=context.after,
                    tokens=tuple(token[1:] for token in sentence.tokens),
                    corpus=example.corpus,
                    source=sentence.source,
                    document=sentence.address.document,
                    sentence_number=sentence.address.number,
                    score=example.score,
                    faults=example.faults,
                )
            )
        return drafts

    def _floor_of(self, corpus: str) -> float:
        """Transcripts without punctuation, say, would have no sentence above a fixed floor."""
        if self.recipe.min_score is not None:
            return self.recipe.min_score
        index = self._corpora[corpus]
        adjectives = index.pair_counts(index.commonest_adjectives(_SAMPLED_ADJECTIVES))
        phrases = [(a, n) for a, nouns in adjectives.items() for n in islice(nouns, _SAMPLED_NOUNS)]
        usages = chain.from_iterable(index.usages(phrases, per_pair=1).values())
        scores = sorted(score_of(self._judges[corpus].faults(usage)) for usage in usages)
        return min(MIN_SCORE, scores[len(scores) * 9 // 10] / 2) if scores else MIN_SCORE

    def _admits(self, corpus: str, path: str) -> bool:
        return self.recipe.admits(source_of(corpus, path))

    def _example(self, corpus: str, usage: Usage, *, marked_good: bool = False) -> Example:
        faults = self._judges[corpus].faults(usage)
        return Example(corpus, usage, score_of(faults), faults, marked_good)

    def _marked_usages(self, lemma: str, mark: Mark) -> list[Usage]:
        """None if the corpus of that name has been replaced since, and has no such sentence."""
        index = self._corpora[mark.corpus]
        try:
            sentence = index.sentence(mark.address)
        except NotFound:
            return []
        lemmas = dict(enumerate(word_key(token.lemma) for token in sentence.tokens))
        offset = index.language.noun_offset
        return [
            Usage(sentence, lemma, mark.noun, place, place + offset)
            for place in lemmas
            if (lemmas[place], lemmas.get(place + offset)) == (lemma, mark.noun)
        ]


def _usages_at(index: CorpusIndex, tokens: Iterable[int]) -> Iterator[tuple[int, Usage]]:
    """A few at a time: most are poor, and are gone again before the collector has to walk them."""
    ordered = sorted(tokens)
    for start in range(0, len(ordered), _AT_ONCE):
        yield from index.usages_at(ordered[start : start + _AT_ONCE]).items()


def _misfit(spot: UsageLocation) -> float:
    """The fraction breaks ties without favouring any part of the corpus."""
    return max(_SHORTEST - spot.length, spot.length - _LONGEST, 0) + spot.token * _GOLDEN % 1


def check_sources(corpora: Mapping[str, CorpusIndex], recipe: Recipe) -> None:
    if not corpora:
        raise BadInput(_("Choose at least one corpus."), field="corpora")
    sources = [source_of(name, path) for name, index in corpora.items() for path in index.sources()]
    for field in ("only", "exclude", "quotas"):
        check_patterns(getattr(recipe, field), sources, field=field)
    if not any(map(recipe.admits, sources)):
        raise BadInput(_("These filters leave no source to draw from."), field="exclude")
