"""Rejoins a word that a line end broke, with its hyphen only if that is part of its spelling."""

import re
import unicodedata
from collections.abc import Container

from induction.core.corpus.orthography import Orthography

SOFT_HYPHEN = "\xad"
_HYPHENS = ("-", "\u2010", SOFT_HYPHEN, "¬")  # OCR programs write the last.
_WORD_START = re.compile(r"\b\w{1,100}$")
_WORD_END = re.compile(r"\s*(\w+)")


def spellings_in(text: str) -> set[str]:
    """The words of a text in lower case, with any hyphen that they have within a line."""
    return set(re.findall(r"\w+(?:-\w+)?", unicodedata.normalize("NFC", text).lower()))


def rejoined(
    text: str, next_line: str, spellings: Container[str], rules: Orthography
) -> str | None:
    """The text with its next line, or None if no word is broken between them.

    Where the word could be spelt in several ways, one that is among `spellings` is preferred.

    >>> rejoined("egy szép-", "séges nap", (), Orthography())
    'egy szépséges nap'
    >>> rejoined("piros-", "fehér", {"piros-fehér"}, Orthography())
    'piros-fehér'
    """
    if not (text := text.rstrip()).endswith(_HYPHENS):
        return None
    text, next_line = (unicodedata.normalize("NFC", each) for each in (text[:-1], next_line))
    start, end = _WORD_START.search(text), _WORD_END.match(next_line)
    if not (start and end):
        return None
    rest = next_line[end.end() :]
    readings = _readings(start[0], end[1], rest[:1].isspace(), rules)
    word = next((each for each in readings if each.lower() in spellings), readings[0])
    return text[: start.start()] + word + rest


def _readings(start: str, end: str, is_spaced: bool, rules: Orthography) -> list[str]:
    """What the two halves may stand for, the likeliest first. `is_spaced`: a space follows them."""
    solid, hyphenated = start + end, f"{start}-{end}"
    if is_spaced and end in rules.conjunctions:
        return [f"{start}- {end}", solid]  # "pre- and postwar", but "thous-and"
    if end in rules.hyphenated_particles or not (start[-1].isalpha() and end[0].isalpha()):
        return [hyphenated]  # "tudja-e", "2020-ban"
    if start[-1].isupper() != end[0].isupper():
        return [hyphenated, solid]  # "Észak-Amerika" and "EU-ban", but "Mc-Donald" and "Ó-riás"
    return [rules.unbroken(start, end), solid, hyphenated]
