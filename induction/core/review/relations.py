"""The relations of the collocates that people type or import."""

from collections.abc import Mapping

from huwic_base.errors import BadInput
from huwic_base.i18n import gettext as _
from induction.core.corpus.collocates import RELATIONS, Collocate, relation_kind, split_relation
from induction.core.corpus.spellings import Spellings


def word_pos_of(collocate: str) -> str:
    """The part of speech of the words that can have this collocate.

    >>> word_pos_of("object:kenyér"), word_pos_of("object_of:eszik"), word_pos_of("kés")
    ('VERB', 'NOUN', 'ADJ')
    """
    return relation_kind(Collocate.parse(collocate).relation).word_pos


def with_relation(lemma: str, counts: Mapping[str, int], spellings: Spellings, pos: str) -> str:
    """A word's commonest collocate that has this lemma. Raises `BadInput` if none has."""
    key = spellings.key
    found = [each for each in counts if key(split_relation(each)[1]) == key(lemma)]
    if not found:
        raise BadInput(lacks_relation(lemma, pos), field="nouns")
    return max(found, key=counts.__getitem__)


def lacks_relation(collocate: str, pos: str) -> str:
    """The message for a collocate that has no relation of this part of speech."""
    relations = [name for name, kind in RELATIONS.items() if kind.word_pos == pos]
    message = _("“{collocate}” needs a relation, as in “{example}”. Choose from: {known}.")
    example = Collocate(relations[0], split_relation(collocate)[1])
    return message.format(collocate=collocate, example=example, known=", ".join(relations))
