"""What a tag says of its token, in terms that all tagsets share."""

from typing import NamedTuple

from induction.core.corpus.languages import Language

UNKNOWN = "X"
UNIVERSAL_TAGS = (
    *("ADJ", "NOUN", "VERB", "ADV", "PROPN", "ADP", "AUX", "CCONJ", "DET"),
    *("INTJ", "NUM", "PART", "PRON", "PUNCT", "SCONJ", "SYM", UNKNOWN),
)


class TagAnalysis(NamedTuple):
    """What a tag says of its token, whatever the tagset."""

    pos: str
    plain: bool = False
    """An adjective that is positive, and neither ordinal, pronominal nor possessed."""
    nominative_singular: bool = True
    derived: bool = False
    """The lemma may be that of the word it is derived from, as a participle's verb."""
    participle: bool = False
    """The lemma is the participle's own or its verb's: treebanks differ."""

    def is_target(self, language: Language) -> bool:
        """Whether the token is an adjective that is counted in this language."""
        return self.plain and (self.nominative_singular or not language.nominative_singular_only)


def pos_table(**tags_by_pos: str) -> dict[str, str]:
    """The universal part of speech of each tag.

    >>> pos_table(ADJ="MN A", NOUN="FN")
    {'MN': 'ADJ', 'A': 'ADJ', 'FN': 'NOUN'}
    """
    return {tag: pos for pos, tags in tags_by_pos.items() for tag in tags.split()}
