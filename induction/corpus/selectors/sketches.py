"""Finding a typed word in a corpus, with its sketch."""

from typing import TYPE_CHECKING, NamedTuple

from induction.corpus.models import Corpus
from induction.corpus.selectors.indexes import stored_index
from induction.parts_of_speech import POS_LABELS

if TYPE_CHECKING:
    from induction.core.corpus.joined import JoinedIndex
    from induction.core.corpus.lookup import FoundWord
    from induction.core.corpus.sketch import SketchRelation

RELATIONS_LISTED = 12
COLLOCATES_LISTED = 10
COLLOCATES_OF_ONE_RELATION = 100


class WordSearch(NamedTuple):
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


def search_word(corpus: Corpus, typed: str, pos: str = "") -> WordSearch:
    """The words that a reader may mean, among the parts of speech that are stored."""
    from induction.core.corpus.lookup import words_like

    indexes = {each: index.joined() for each in POS_LABELS if (index := stored_index(corpus, each))}
    words = words_like(typed, indexes.values())
    word = next((word for word in words if pos in ("", word.pos)), None)
    return WordSearch(word, words, indexes)
