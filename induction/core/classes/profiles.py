"""How induction and the drawing of pairs differ between adjectives, nouns and verbs."""

from dataclasses import dataclass

from induction.core.corpus.collocates import ADJECTIVE, NOUN, VERB


@dataclass(frozen=True)
class PosProfile:
    """What `classes` and the draw need to know of a part of speech."""

    name: str
    """That of its word list and its weights, in `data/`."""
    min_collocates: int
    """A word that has fewer is not placed."""
    words_are_nouns: bool = False
    """Otherwise its collocates are. The nouns have kinds, and lend them to the other side."""
    words_are_verbs: bool = False
    """They may serve as auxiliaries, and their preverbs may stand apart."""
    is_modifier: bool = False
    """Whether it stands uninflected beside its one collocate.

    The words around it then tell how it is used, and what its near-synonyms are.
    """
    light_share: float | None = None
    """A phrase with a light verb is a light use if it has this share of its noun's usages."""


PROFILES = {
    ADJECTIVE: PosProfile("adjectives", min_collocates=4, is_modifier=True),
    # A noun's usages are counted over all relations here, and over one where it is a collocate.
    NOUN: PosProfile("nouns", min_collocates=12, words_are_nouns=True, light_share=0.1),
    VERB: PosProfile("verbs", min_collocates=8, words_are_verbs=True, light_share=0.3),
}
