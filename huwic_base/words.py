"""The keys under which words are stored and searched."""

import unicodedata


def word_key(word: str) -> str:
    """A lemma as it is counted and stored: composed and in lower case.

    >>> word_key("Ero\u030bs")
    'erős'
    """
    return unicodedata.normalize("NFC", word.lower())


def search_key(text: str) -> str:
    """Text without case or accents, so that "konnyu" finds "könnyű" on any server."""
    letters = unicodedata.normalize("NFD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
