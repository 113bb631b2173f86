"""Vague collocates (rule 3.b). An inventory lists lemmas, which are vague in every relation."""

from collections.abc import Iterable, Set

from induction.core.corpus.collocates import split_relation


def is_vague(collocate: str, vague_nouns: Set[str]) -> bool:
    """Whether the list has the collocate, or its lemma."""
    return collocate in vague_nouns or split_relation(collocate)[1] in vague_nouns


def in_relations_of(collocates: Iterable[str], vague_nouns: Set[str]) -> frozenset[str]:
    """The vague nouns as they are listed, and in each relation that these collocates have.

    >>> sorted(in_relations_of(["object:kenyér"], {"dolog"}))
    ['dolog', 'object:dolog']
    """
    relations = {"", *(split_relation(each)[0] for each in collocates if ":" in each)}
    return frozenset(relation + noun for relation in relations for noun in vague_nouns)
