"""Rejoins a word that a line end broke, with its hyphen only if that is part of its spelling."""

import re
import unicodedata
from collections.abc import Container

SOFT_HYPHEN = "\xad"
_HYPHENS = ("-", "\u2010", SOFT_HYPHEN, "¬")  # OCR programs write the last.
_WORD_START = re.compile(r"\b\w{1,100}$")
_WORD_END = re.compile(r"\s*(\w+)")
_CONJUNCTIONS = ("és", "s", "vagy", "illetve", "and", "or")
_QUESTION_PARTICLE = "e"
_LONG_DIGRAPH = re.compile(r"(?i)(?<=[aáeéiíoóöőuúüű])(cs|dzs?|[glnt]y|sz|zs)-(?=\1)")
"""Hungarian writes it in full on both lines: "hosszú" is broken as "hosz-szú"."""


def spellings_in(text: str) -> set[str]:
    """The words of a text in lower case, with any hyphen that they have within a line."""
    return set(re.findall(r"\w+(?:-\w+)?", unicodedata.normalize("NFC", text).lower()))


def rejoined(text: str, next_line: str, spellings: Container[str]) -> str | None:
    """The text with its next line, or None if no word is broken between them.

    Where the word could be spelt in several ways, one that is among `spellings` is preferred.

    >>> rejoined("egy szép-", "séges nap", ())
    'egy szépséges nap'
    >>> rejoined("piros-", "fehér", {"piros-fehér"})
    'piros-fehér'
    """
    if not (text := text.rstrip()).endswith(_HYPHENS):
        return None
    text, next_line = (unicodedata.normalize("NFC", each) for each in (text[:-1], next_line))
    start, end = _WORD_START.search(text), _WORD_END.match(next_line)
    if not (start and end):
        return None
    readings = _readings(start[0], end[1])
    word = next((each for each in readings if each.lower() in spellings), readings[0])
    return text[: start.start()] + word + next_line[end.end() :]


def _readings(start: str, end: str) -> list[str]:
    """What the two halves may stand for, the likeliest first."""
    solid, hyphenated = start + end, f"{start}-{end}"
    if end in _CONJUNCTIONS:
        return [f"{start}- {end}", solid]  # "bel- és külföld", but "thous-and"
    if end == _QUESTION_PARTICLE or not _same_case(start[-1], end[0]):
        return [hyphenated]  # "tudja-e", "Észak-Amerika", "EU-ban", "2020-ban"
    shortened = _LONG_DIGRAPH.sub(lambda digraph: digraph[0][0], hyphenated).replace("-", "")
    return [shortened, solid, hyphenated]


def _same_case(*letters: str) -> bool:
    return all(map(str.islower, letters)) or all(map(str.isupper, letters))
