"""A collocate as one string: an adjective's bare noun, or a lemma with its relation."""

import math
import re
from typing import NamedTuple

from huwic_base.i18n import gettext as _
from huwic_base.i18n import gettext_noop

ADJECTIVE, NOUN, VERB = PARTS_OF_SPEECH = ("ADJ", "NOUN", "VERB")
MODIFIES = "modifies"
"""The relation of an adjective to its noun, which is left out of the string."""

CASE_ENDINGS = {
    "dat": "-nak",
    "ins": "-val",
    "cau": "-ért",
    "tra": "-vá",
    "ter": "-ig",
    "ine": "-ban",
    "ill": "-ba",
    "ela": "-ból",
    "sup": "-n",
    "sbl": "-ra",
    "del": "-ról",
    "ade": "-nál",
    "all": "-hoz",
    "abl": "-tól",
}
"""The Hungarian cases that mark an argument, by their names in Universal Dependencies."""


class RelationKind(NamedTuple):
    """What a relation joins, and what its collocate is called."""

    word_pos: str
    collocate_pos: str
    label: str
    brief: str = ""
    """Stands after a collocate in a list. An argument has its case or adposition there."""


RELATIONS = {
    MODIFIES: RelationKind(ADJECTIVE, NOUN, gettext_noop("modified noun")),
    "adjective": RelationKind(NOUN, ADJECTIVE, gettext_noop("its adjective"), gettext_noop("adj.")),
    "possessor": RelationKind(NOUN, NOUN, gettext_noop("its possessor"), gettext_noop("poss.")),
    "possessor_of": RelationKind(
        NOUN, NOUN, gettext_noop("possessor of"), gettext_noop("poss. of")
    ),
    "subject_of": RelationKind(NOUN, VERB, gettext_noop("subject of"), gettext_noop("subj. of")),
    "object_of": RelationKind(NOUN, VERB, gettext_noop("object of"), gettext_noop("obj. of")),
    "argument_of": RelationKind(NOUN, VERB, gettext_noop("“{marker}” argument of")),
    "subject": RelationKind(VERB, NOUN, gettext_noop("its subject"), gettext_noop("subj.")),
    "object": RelationKind(VERB, NOUN, gettext_noop("its object"), gettext_noop("obj.")),
    "argument": RelationKind(VERB, NOUN, gettext_noop("its “{marker}” argument")),
}
_PREFIX = re.compile(rf"(?:{'|'.join(RELATIONS)})(?:\.[^:]+)?:(?=.)")


class Collocate(NamedTuple):
    """A lemma, and how it stands to the word under study. `str` gives the stored string.

    >>> Collocate.parse("argument.ine:ház").shown, Collocate.parse("kés").relation
    ('ház (its “-ban” argument)', 'modifies')
    """

    relation: str
    """A key of `RELATIONS`. An argument's case or adposition follows it, after a dot."""
    lemma: str

    @classmethod
    def parse(cls, text: str) -> "Collocate":
        """The collocate that a string stands for. With no known relation, it is a bare noun."""
        prefix, lemma = split_relation(text)
        return cls(prefix[:-1] or MODIFIES, lemma)

    def __str__(self) -> str:
        return self.lemma if self.relation == MODIFIES else f"{self.relation}:{self.lemma}"

    @property
    def pos(self) -> str:
        """The lemma's universal part of speech."""
        return relation_kind(self.relation).collocate_pos

    @property
    def shown(self) -> str:
        """The collocate as a reader sees it, in the reader's language."""
        if self.relation == MODIFIES:
            return self.lemma
        return f"{self.lemma} ({relation_label(self.relation)})"

    @property
    def brief_relation(self) -> str:
        """The relation in a few letters, in the reader's language. A bare noun has none."""
        marker, brief = self.relation.partition(".")[2], relation_kind(self.relation).brief
        return _(brief) if brief else CASE_ENDINGS.get(marker, marker)


def briefly(*collocates: str) -> str:
    """Collocates as a list for a reader.

    >>> briefly("object:kenyér", "argument.ine:ház", "kés")
    'kenyér (obj.), ház (-ban), kés'
    """
    return ", ".join(
        f"{each.lemma} ({brief})" if (brief := each.brief_relation) else each.lemma
        for each in map(Collocate.parse, collocates)
    )


def split_relation(collocate: str) -> tuple[str, str]:
    """The relation with its colon, or else "", and the lemma.

    >>> split_relation("object:kenyér"), split_relation("12:30")
    (('object:', 'kenyér'), ('', '12:30'))
    """
    found = ":" in collocate and _PREFIX.match(collocate)
    return (found[0], collocate[found.end() :]) if found else ("", collocate)


def relation_kind(relation: str) -> RelationKind:
    """The entry of `RELATIONS` for a relation, which may have a case or an adposition."""
    return RELATIONS[relation.partition(".")[0]]


def relation_label(relation: str) -> str:
    """A heading for a word's collocates of this relation, in the reader's language."""
    marker = relation.partition(".")[2]
    return _(relation_kind(relation).label).format(marker=CASE_ENDINGS.get(marker, marker))


def log_dice(together: int, first: int, second: int) -> float:
    """A phrase's strength, at most 14, from its count and those of its two words (Rychlý 2008).

    >>> log_dice(50, 100, 100)
    13.0
    """
    return 14 + math.log2(2 * together / (first + second))
