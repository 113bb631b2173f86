"""Turns tokens back into text: as recorded where that is exact, and by rule elsewhere."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise


class _Kind(Enum):
    WORD = auto()
    OPENING = auto()
    CLOSING = auto()
    QUOTE = auto()
    """Opens or closes, depending on where it stands."""
    DASH = auto()
    SUFFIX = auto()
    ELIDED = auto()


_EVERYWHERE = {
    _Kind.OPENING: r"[(\[{„‚‘¿¡]|``|,,",
    _Kind.CLOSING: r"[.,;:!?…)\]}”]+|''|’",
    _Kind.QUOTE: r"[\"'“«»]",
    _Kind.DASH: r"[-‐‑–—]+,?",
}
_BY_LANGUAGE = {
    "hu": {_Kind.SUFFIX: r"-[^\W\d]+|%(-\w+)?"},
    "en": {_Kind.SUFFIX: r"(?i:n['’]t|['’](s|m|d|ll|re|ve))|%", _Kind.OPENING: r"[$£“]"},
    "fr": {
        _Kind.WORD: r"[;:!?«»]+",  # French sets these off with spaces
        _Kind.SUFFIX: r"-[^\W\d][\w-]*",
        _Kind.ELIDED: r"\w+['’]",
    },
}
# In "gépgyártó és -szerelő" the hyphen stands for a shared first part, and joins nothing.
_COORDINATORS = {"és", "vagy", "s", "illetve", ","}
_QUOTE_FAMILIES = {"«": "»", "“": '"', "„": '"', "”": '"'}


@lru_cache(maxsize=1 << 16)
def _kind(form: str, language: str) -> _Kind:
    for patterns in (_BY_LANGUAGE[language], _EVERYWHERE):
        for kind, pattern in patterns.items():
            if re.fullmatch(pattern, form):
                return kind
    return _Kind.WORD


def rebuild_joins(forms: Sequence[str], hints: Sequence[bool], language: str) -> list[bool]:
    """Whether each form is written together with the next.

    `hints` are a tagger's approximate answers, or all false. They count where no rule does.

    >>> forms = ["Ez", "„", "jó", "”", "."]
    >>> rebuild_joins(forms, [False] * 5, "hu")
    [False, True, True, True, False]
    """
    joins, word = [], _Kind.WORD
    kinds = [word if form.isalnum() else _kind(form, language) for form in forms]
    if _Kind.QUOTE in kinds:
        _settle_quotes(forms, hints, kinds)
    for place, (left, right) in enumerate(pairwise(kinds)):
        if left is word and right is word:
            joins.append(hints[place])
        elif left in (_Kind.OPENING, _Kind.ELIDED) or right is _Kind.CLOSING:
            joins.append(True)
        elif right is _Kind.SUFFIX:
            joins.append(forms[place] not in _COORDINATORS and left is not _Kind.DASH)
        elif _Kind.DASH in (left, right):
            joins.append(_dash_joins(forms, hints, place + (left is not _Kind.DASH)))
        else:
            joins.append(hints[place] and left is not _Kind.CLOSING and right is _Kind.WORD)
    return [*joins, False]


def _dash_joins(forms: Sequence[str], hints: Sequence[bool], dash: int) -> bool:
    """Within a compound or a range of numbers, as opposed to between clauses."""
    if not 0 < dash < len(forms) - 1:
        return False
    before, after = forms[dash - 1], forms[dash + 1]
    if before.isdigit() and after[0].isdigit():
        return True
    return hints[dash - 1] and hints[dash] and before[-1].isalnum() and after[0].isalnum()


def _settle_quotes(forms: Sequence[str], hints: Sequence[bool], kinds: list[_Kind]) -> None:
    """Pairs quotation marks, allowing for quotations that began in an earlier sentence."""
    families = [_QUOTE_FAMILIES.get(form, form) for form in forms]
    unclosed: set[str] = set()
    for place, family in enumerate(families):
        if kinds[place] is _Kind.QUOTE:
            if place == 0 or forms[place - 1] == ":" or kinds[place - 1] is _Kind.OPENING:
                opens = True
            elif (
                family in unclosed
                or place == len(forms) - 1
                or kinds[place + 1] in (_Kind.CLOSING, _Kind.DASH)
            ):
                opens = False
            else:
                paired = families[place + 1 :].count(family) % 2 == 1
                opens = paired or hints[place] or kinds[place - 1] is not _Kind.CLOSING
            kinds[place] = _Kind.OPENING if opens else _Kind.CLOSING
        if kinds[place] is _Kind.OPENING:
            unclosed.add(family)
        else:
            unclosed.discard(family)
