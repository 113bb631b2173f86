"""The grammatical case of a stored usage: a noun's own, or that of a verb's collocate."""

from collections.abc import Sequence

from huwic_base.words import word_key
from induction.core.corpus.collocates import NOUN, split_relation
from induction.core.corpus.inflection import inflection
from induction.core.corpus.spellings import Spellings
from induction.core.corpus.tagsets.recognition import recognise_tagset

StoredToken = tuple[str, str, str, int, int]
"""Lemma, part of speech, tag, start and end."""


def case_of(
    pos: str, start: int, collocate: str, tokens: Sequence[StoredToken], spellings: Spellings
) -> str:
    """The case, or "" where the tags do not tell it.

    An item does not keep its collocate's place, so one that its sentence has in two cases has none.
    """
    if pos == NOUN:
        tags = [tag for _lemma, _pos, tag, first, _end in tokens if first == start]
    else:
        key = spellings.key(split_relation(collocate)[1])
        nouns = ((lemma, tag) for lemma, own, tag, _start, _end in tokens if own == NOUN)
        tags = [tag for lemma, tag in nouns if spellings.key(word_key(lemma)) == key]
    tagset = recognise_tagset(token[2] for token in tokens) or ""
    cases = {inflection(tagset, tag).case for tag in tags}
    return cases.pop() if len(cases) == 1 else ""
