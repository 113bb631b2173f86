"""A corpus's commonest words, from which those of a lexical sample are chosen."""

from collections import Counter
from itertools import chain, islice

from annotation.core.senses.sample import Lexeme
from induction.core.corpus.collocates import VERB
from induction.core.corpus.parts_of_speech import checked_pos
from induction.core.corpus.spellings import Spellings
from induction.corpus.models import Corpus
from induction.corpus.selectors.indexes import stored_relations

_CONSIDERED_PER_WORD = 4


def frequency_list(corpus: Corpus, pos: str, limit: int | None = None) -> dict[str, int] | None:
    """The words, written as `jár.v` and counted in all their spellings, the commonest first.

    None for verbs that have preverbs, until a job has joined those (`find_relations`).
    """
    pos, index, spellings = checked_pos(pos), corpus.index, Spellings(corpus.language)
    if pos == VERB and index.language.grammar.preverbs:
        if (verbs := stored_relations(corpus, pos)) is None:
            return None
        counts = verbs.verb_frequencies()
    else:
        counts = index.frequency_list(pos)
        if limit:  # Joining every lemma of a large corpus takes seconds.
            near_top = islice(counts, _CONSIDERED_PER_WORD * limit)
            lemmas = chain(*index.lemma_spellings(pos, near_top, spellings).values())
            counts = {lemma: counts[lemma] for lemma in lemmas}
    ranked = Counter(spellings.joined(counts)).most_common(limit)
    return {str(Lexeme(word, pos)): count for word, count in ranked}
