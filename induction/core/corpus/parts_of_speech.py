"""What people and files call the parts of speech."""

from huwic_base.errors import BadInput
from huwic_base.i18n import gettext as _
from huwic_base.words import word_key
from induction.core.corpus.collocates import ADJECTIVE, NOUN, PARTS_OF_SPEECH, VERB

UNKNOWN_POS = "X"
POS_LETTERS = {ADJECTIVE: "a", NOUN: "n", VERB: "v", "ADV": "r", UNKNOWN_POS: "x"}
_POS_NAMED = {
    **{letter: pos for pos, letter in POS_LETTERS.items()},
    **dict.fromkeys(["j", "adj", "adjective", "mn", "melléknév"], ADJECTIVE),
    **dict.fromkeys(["noun", "fn", "főnév"], NOUN),
    **dict.fromkeys(["verb", "ige"], VERB),
    **dict.fromkeys(["adv", "adverb"], "ADV"),
}


def pos_named(name: str) -> str | None:
    """The part of speech for a letter, a tag or a name. None if it is unknown.

    >>> [pos_named(name) for name in ("v", "NOUN", "mn.", "r", "tree")]
    ['VERB', 'NOUN', 'ADJ', 'ADV', None]
    """
    return _POS_NAMED.get(word_key(name.strip()).strip(" ."))


def checked_pos(name: str) -> str:
    """`pos_named`, where only adjectives, nouns and verbs will do. Else it raises `BadInput`."""
    if (pos := pos_named(name)) not in PARTS_OF_SPEECH:
        message = _("“{name}” is no part of speech here. Choose a, n or v.")
        raise BadInput(message.format(name=name), field="pos")
    return pos


def is_adjective(pos: str) -> bool:
    """Whether its words are adjectives, whose collocates are bare nouns that stand beside them."""
    return pos == ADJECTIVE
