"""Texts that are written for adjectives and their nouns, and serve nouns and verbs too.

`scripts/translations` puts every wording of a marked text into the catalogue.
"""

import re
from functools import cache

from huwic_base.i18n import gettext
from induction.core.corpus.collocates import NOUN, VERB
from induction.core.corpus.parts_of_speech import is_adjective

_NAMES = {NOUN: "noun", VERB: "verb"}
_TERM = re.compile(r"(?<![{\w])(?:([Aa])n? )?([Aa]djective|[Nn]oun)")  # not "{noun}" or "pronoun"


@cache
def reworded(message: str, pos: str) -> str:
    """The English text for the words of a part of speech.

    >>> reworded("An adjective lacks the noun “{noun}”. Nouns help.", "VERB")
    'A verb lacks the collocate “{noun}”. Collocates help.'
    """

    def term(found: re.Match[str]) -> str:
        article, old = found.groups()
        new = "collocate" if old.lower() == "noun" else _NAMES[pos]
        new = new.capitalize() if old.istitle() else new
        return f"{article} {new}" if article else new

    return message if is_adjective(pos) else _TERM.sub(term, message)


def worded(message: str, pos: str) -> str:
    """The text for the words of a part of speech, in the reader's language."""
    return gettext(reworded(message, pos))


def worded_noop(message: str) -> str:
    """Marks a text for the catalogue, to be `worded` where it is shown."""
    return message
