"""Parts of speech as reports head and order them. Imported items may have any, or none."""

from collections.abc import Callable, Iterable

from induction.core.corpus.collocates import ADJECTIVE, NOUN, PARTS_OF_SPEECH, VERB


def pos_title(pos: str, _: Callable[[str], str] = str) -> str:
    """A heading for its words: in English, or through a translating `_`.

    >>> pos_title("NOUN"), pos_title("ADV")
    ('Nouns', 'ADV')
    """
    titles = {ADJECTIVE: _("Adjectives"), NOUN: _("Nouns"), VERB: _("Verbs")}
    return titles.get(pos) or pos or _("No part of speech")


def in_order(parts: Iterable[str]) -> list[str]:
    """Each once: adjectives, nouns and verbs, and then the others.

    >>> in_order(["VERB", "ADV", "ADJ", "VERB"])
    ['ADJ', 'VERB', 'ADV']
    """
    present = set(parts)
    others = present.difference(PARTS_OF_SPEECH)
    return [pos for pos in PARTS_OF_SPEECH if pos in present] + sorted(others)
