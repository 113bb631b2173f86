"""The checked types of which entries and edits are built, and the cleaning of typed input."""

import re
from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct

from huwic_base.errors import BadInput
from huwic_base.i18n import gettext as _
from huwic_base.words import word_key

MAX_WORD_LENGTH = 200
MAX_TEXT_LENGTH = 10_000

Id = Annotated[int, Meta(ge=1, le=2**31 - 1)]
Word = Annotated[str, Meta(max_length=MAX_WORD_LENGTH, pattern=r"\A[^\x00-\x1f\ud800-\udfff]+\Z")]
Words = Annotated[tuple[Word, ...], Meta(min_length=1)]
Text = Annotated[str, Meta(max_length=MAX_TEXT_LENGTH, pattern=r"\A[^\x00\ud800-\udfff]*\Z")]


class Value(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """An immutable record, which msgspec checks against its annotations when it reads one.

    It cannot be part of a reference cycle, so `gc=False` spares the garbage collector the millions
    of them in a large inventory.
    """


def explain_error(error: Exception) -> str:
    """The message of a msgspec error, with plain words in place of the patterns above."""
    return re.sub(
        r"Expected `str` matching regex '.*'", _("Empty, or has a control character"), str(error)
    )


def word_keys(words: Iterable[str]) -> tuple[str, ...]:
    """Typed words as they are stored: in lower case and NFC, without blanks or repeats."""
    return unique(word_key(word.strip()) for word in words if word.strip())


def typed_word(text: str, refusal: str, *, field: str) -> str:
    """One typed word as it is stored. Raises `BadInput` with the `refusal` if it is no word."""
    word = word_key(text.strip())
    if not (0 < len(word) <= MAX_WORD_LENGTH and word.isprintable()):
        raise BadInput(refusal, field=field)
    return word


def clean_text(text: str) -> str:
    """Typed text as it is stored: stripped, and with Unix line ends."""
    return "\n".join(text.strip().splitlines())


def unique(words: Iterable[str]) -> tuple[str, ...]:
    """The words in their order, each once."""
    return tuple(dict.fromkeys(words))


def without(words: Iterable[str], unwanted: Iterable[str]) -> tuple[str, ...]:
    """The words in their order, except the unwanted ones."""
    excluded = set(unwanted)
    return tuple(word for word in words if word not in excluded)
