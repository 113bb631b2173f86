"""Looking into a corpus."""

from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from huwic_base.accounts.models import User
from huwic_base.errors import BadInput
from huwic_base.jobs.models import Job
from huwic_base.jobs.selectors import jobs_for
from huwic_base.words import word_key
from induction.core.corpus.parts_of_speech import is_adjective
from induction.core.corpus.usages import Usage
from induction.corpus.models import Corpus
from induction.parts_of_speech import POS_LABELS

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from induction.core.corpus.arranging import SourceSpans
    from induction.core.corpus.index import CorpusIndex
    from induction.core.corpus.joined import JoinedIndex
    from induction.core.corpus.lookup import FoundWord
    from induction.core.corpus.sketch import SketchRelation

SIDE_LENGTH = 130
"""Characters shown on either side of a phrase. The wider context has the rest."""
SORT_REACH = {"corpus": 0, "left": -3, "right": 3}
"""The orders of a concordance, with the number of tokens beside the word that each goes by."""
MAX_SORTED = 1000
"""Sorting reads the text, so a longer concordance is sampled first."""
RELATIONS_LISTED = 12
COLLOCATES_LISTED = 10
COLLOCATES_OF_ONE_RELATION = 100


class Lookup(NamedTuple):
    """The likeliest word for what was typed, all that it may be, and the views searched."""

    word: "FoundWord | None"
    words: "list[FoundWord]"
    indexes: "dict[str, JoinedIndex]"

    @property
    def is_complete(self) -> bool:
        return len(self.indexes) == len(POS_LABELS)

    def sketch(self, relation: str = "", *, by_count: bool = False) -> "list[SketchRelation]":
        """All the word's relations, with the collocates of one, or a few of each of the largest."""
        from induction.core.corpus.sketch import SketchRelation, WordSketch

        if self.word is None:
            return []
        sketch = WordSketch(self.indexes[self.word.pos], self.word.lemma)
        sizes = sketch.relations()
        listed = [relation] if relation else list(sizes)[:RELATIONS_LISTED]
        limit = COLLOCATES_OF_ONE_RELATION if relation or len(sizes) == 1 else COLLOCATES_LISTED
        rows = {name: sketch.rows(name, limit, by_count=by_count) for name in listed}
        return [SketchRelation(name, size, rows.get(name, [])) for name, size in sizes.items()]


def stored_index(corpus: Corpus, pos: str) -> "CorpusIndex | None":
    """The corpus as seen from the words of a part of speech, or None until a job has built it."""
    if is_adjective(pos):
        return corpus.index
    from induction.core.corpus.relations.view import RelationIndex

    # A job's step sees its own row before the folder has been moved into the store.
    kept = (stored.path for stored in corpus.relations.filter(pos=pos).order_by("pk"))
    return next((RelationIndex(corpus.path, path) for path in kept if path.exists()), None)


def relations_jobs(corpus: Corpus, user: User) -> QuerySet[Job]:
    """The jobs that find a corpus's relations and that this person can follow, the latest first."""
    return jobs_for(user).filter(kind="find-relations", arguments={"corpus": corpus.pk})


def lookup(corpus: Corpus, typed: str, pos: str = "") -> Lookup:
    """The words that a reader may mean, among the parts of speech that are stored."""
    from induction.core.corpus.lookup import words_like

    indexes = {each: index.joined() for each in POS_LABELS if (index := stored_index(corpus, each))}
    words = words_like(typed, indexes.values())
    word = next((word for word in words if pos in ("", word.pos)), None)
    return Lookup(word, words, indexes)


class Concordance:
    """A word's usages in all spellings. A paginator's slice reads only its page's lines."""

    def __init__(
        self, index: "CorpusIndex", word: str, collocate: str = "", source: str = "", sort: str = ""
    ) -> None:
        self.word = word_key(word.strip())
        self.collocate = word_key(collocate.strip()) or None
        self._index = (index if self.collocate else index.every_usage()).joined()
        self._in_any_source = self._index.usage_numbers(self.word, self.collocate)
        self._numbers = self._in_source(source) if source else self._in_any_source
        self.total = len(self._numbers)
        """It is more than the length if the concordance is sorted and had to be sampled."""
        if reach := SORT_REACH.get(sort):
            from induction.core.corpus.arranging import sorted_by_context
            from induction.core.corpus.index import evenly_spread

            sample = evenly_spread(self._numbers, MAX_SORTED)
            self._numbers = sorted_by_context(self._index, sample, reach)

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, lines: slice) -> list[Usage]:
        numbers = self._numbers[lines].tolist()
        found = self._index.usages_at(numbers)
        return [
            replace(usage, adjective=self.word, noun=self.collocate or usage.noun)
            for usage in map(found.__getitem__, numbers)
        ]

    def sources(self, limit: int) -> dict[str, int]:
        """The files and folders with most of the usages, whichever of them has been chosen."""
        tokens = self._index.tokens_at(self._in_any_source)
        return _source_spans(self._index.folder).largest(tokens, limit)

    def _in_source(self, source: str) -> "NDArray[np.int64]":
        spans, numbers = _source_spans(self._index.folder), self._in_any_source
        if source not in spans:
            message = _("This corpus has no file or folder “{source}”.")
            raise BadInput(message.format(source=source), field="source")
        return numbers[spans.places_in(source, self._index.tokens_at(numbers))]


@lru_cache(maxsize=16)
def _source_spans(folder: Path) -> "SourceSpans":
    """Finding them opens every shard. They can be kept, since a stored folder never changes."""
    from induction.core.corpus.arranging import SourceSpans
    from induction.core.corpus.index import CorpusIndex

    return SourceSpans(CorpusIndex(folder).source_spans())


@dataclass(frozen=True)
class ConcordanceLine:
    """A usage as pages show it: the phrase, and the text before and after it."""

    usage: Usage

    @property
    def span(self) -> tuple[int, int]:
        tokens = (self.usage.adjective_token, self.usage.noun_token)
        return min(token.start for token in tokens), max(token.end for token in tokens)

    @property
    def phrase(self) -> str:
        return self.usage.sentence.text[slice(*self.span)]

    @property
    def before(self) -> str:
        text = self.usage.sentence.text[: self.span[0]]
        return text if len(text) <= SIDE_LENGTH else "… " + text[-SIDE_LENGTH:].partition(" ")[2]

    @property
    def after(self) -> str:
        text = self.usage.sentence.text[self.span[1] :]
        return text if len(text) <= SIDE_LENGTH else text[:SIDE_LENGTH].rpartition(" ")[0] + " …"


class KeywordLine(ConcordanceLine):
    """A line that is aligned on the word alone. Its collocate and preverb are marked beside it."""

    @property
    def span(self) -> tuple[int, int]:
        return self.usage.adjective_token.start, self.usage.adjective_token.end

    @property
    def left(self) -> list[tuple[str, str]]:
        return self._pieces(0, self.span[0])

    @property
    def right(self) -> list[tuple[str, str]]:
        return self._pieces(self.span[1], len(self.usage.sentence.text))

    def _pieces(self, start: int, end: int) -> list[tuple[str, str]]:
        """A stretch of the sentence in pieces, each with "collocate", "preverb" or no role."""
        usage, text, pieces = self.usage, self.usage.sentence.text, []
        roles = {usage.noun_index: "collocate", usage.preverb_index: "preverb"}
        for place, token in enumerate(usage.sentence.tokens):
            if place in roles and start <= token.start < end:
                marked = text[token.start : token.end]
                pieces += [(text[start : token.start], ""), (marked, roles[place])]
                start = token.end
        return [*pieces, (text[start:end], "")]
