"""Looking into a corpus."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from huwic_base.words import word_key
from induction.core.corpus.collocates import ADJECTIVE
from induction.core.corpus.usages import Usage
from induction.corpus.models import Corpus

if TYPE_CHECKING:
    from induction.core.corpus.index import CorpusIndex

SIDE_LENGTH = 130
"""Characters shown on either side of a phrase. The wider context has the rest."""


def stored_index(corpus: Corpus, pos: str) -> "CorpusIndex | None":
    """The corpus as seen from the words of a part of speech, or None until a job has built it."""
    if pos == ADJECTIVE:
        return corpus.index
    from induction.core.corpus.relations.view import RelationIndex

    # A job's step sees its own row before the folder has been moved into the store.
    kept = (stored.path for stored in corpus.relations.filter(pos=pos).order_by("pk"))
    return next((RelationIndex(corpus.path, path) for path in kept if path.exists()), None)


class Concordance:
    """An adjective's usages in all spellings. A paginator's slice reads only its page's lines."""

    def __init__(self, corpus: Corpus, adjective: str, noun: str = "") -> None:
        self._index = corpus.joined_index()
        self.adjective = word_key(adjective.strip())
        self.noun = word_key(noun.strip()) or None

    def __len__(self) -> int:
        return self._index.usage_count(self.adjective, self.noun)

    def __getitem__(self, lines: slice) -> list[Usage]:
        start, stop, _step = lines.indices(len(self))
        return self._index.concordance(self.adjective, self.noun, offset=start, limit=stop - start)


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
