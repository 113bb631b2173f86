"""From a model's reply, which is untrusted text, to a suggestion or a fault."""

import re
from enum import StrEnum
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from huwic_base.i18n import gettext as _
from huwic_base.i18n import gettext_noop
from induction.core.suggestions.questions import Question

MAX_SENSES = 20
MAX_GLOSS_LENGTH = 200
_MAX_DETAIL_LENGTH = 300
# Servers that ignore the schema let a model wrap its JSON in a Markdown code block.
_CODE_FENCE = re.compile(r"\A```(?:json)?|```\Z")
_UNREADABLE = (msgspec.DecodeError, RecursionError, UnicodeError)


class FaultKind(StrEnum):
    """Why a question got no suggestion."""

    UNKNOWN_COLLOCATE = "unknown_collocate"
    UNKNOWN_SENSE = "unknown_sense"
    IN_TWO_SENSES = "in_two_senses"
    REFUSAL = "refusal"
    CUT = "cut"
    MALFORMED = "malformed"
    RATE_LIMIT = "rate_limit"
    SERVER_ERROR = "server_error"
    TIMEOUT = "timeout"

    @property
    def label(self) -> str:
        return _(_LABELS[self])


_LABELS = {
    FaultKind.UNKNOWN_COLLOCATE: gettext_noop("A collocate that was not asked about"),
    FaultKind.UNKNOWN_SENSE: gettext_noop("A sense that the linguist does not have"),
    FaultKind.IN_TWO_SENSES: gettext_noop("A collocate in two senses"),
    FaultKind.REFUSAL: gettext_noop("The model refused"),
    FaultKind.CUT: gettext_noop("The reply was cut short"),
    FaultKind.MALFORMED: gettext_noop("The reply is malformed"),
    FaultKind.RATE_LIMIT: gettext_noop("Too many requests"),
    FaultKind.SERVER_ERROR: gettext_noop("The server gave an error"),
    FaultKind.TIMEOUT: gettext_noop("No reply came in time"),
}


class BadReply(Exception):
    """It costs one word, which can be asked about again."""

    def __init__(self, kind: FaultKind, detail: str = "") -> None:
        self.kind, self.detail = kind, _one_line(detail[:_MAX_DETAIL_LENGTH])
        super().__init__(kind, self.detail)

    @classmethod
    def of_status(cls, status: int, message: str) -> "BadReply":
        kind = FaultKind.RATE_LIMIT if status == 429 else FaultKind.SERVER_ERROR
        return cls(kind, f"{status} {message}")


class SuggestedSense(Struct, frozen=True):
    """Collocates that a model takes for one sense."""

    number: int | None
    """That of a known sense, or None for a new one."""
    gloss: str
    collocates: tuple[str, ...]


Suggestion = tuple[SuggestedSense, ...]


class _Message(Struct):
    content: str | None = None
    refusal: str | None = None


class _Choice(Struct):
    message: _Message
    finish_reason: str | None = None


class _Completion(Struct):
    choices: Annotated[list[_Choice], Meta(min_length=1)]


class _Sense(Struct):
    collocates: list[str]
    number: int | None = None
    gloss: str = ""


class _Reply(Struct):
    senses: Annotated[list[_Sense], Meta(max_length=MAX_SENSES)]


def suggestion_in(completion: bytes, question: Question) -> Suggestion:
    """What a chat completion, as JSON, suggests. Raises `BadReply` unless all of it is usable."""
    try:
        choice = msgspec.json.decode(completion, type=_Completion).choices[0]
        if choice.message.refusal or choice.finish_reason == "content_filter":
            raise BadReply(FaultKind.REFUSAL, choice.message.refusal or "")
        if choice.finish_reason == "length":
            raise BadReply(FaultKind.CUT)
        text = _CODE_FENCE.sub("", (choice.message.content or "").strip())
        reply = msgspec.json.decode(text, type=_Reply)
    except _UNREADABLE as error:
        raise BadReply(FaultKind.MALFORMED, str(error)) from None
    return _checked(reply, question)


def _checked(reply: _Reply, question: Question) -> Suggestion:
    known, placed, senses = {sense.number for sense in question.known}, set[str](), []
    for sense in (each for each in reply.senses if each.collocates):
        collocates = set(sense.collocates)
        if unknown := collocates - question.phrases.keys():
            raise BadReply(FaultKind.UNKNOWN_COLLOCATE, ", ".join(sorted(unknown)))
        if twice := collocates & placed:
            raise BadReply(FaultKind.IN_TWO_SENSES, ", ".join(sorted(twice)))
        placed |= collocates
        commonest_first = tuple(each for each in question.phrases if each in collocates)
        if sense.number in known:
            senses.append(SuggestedSense(sense.number, "", commonest_first))
        elif question.may_add_senses:
            gloss = _one_line(sense.gloss[:MAX_GLOSS_LENGTH])
            senses.append(SuggestedSense(None, gloss, commonest_first))
        else:
            raise BadReply(FaultKind.UNKNOWN_SENSE, sense.gloss)
    return tuple(senses)


def _one_line(text: str) -> str:
    """Without line breaks, or control and direction characters.

    >>> _one_line("a\\x00b\\n\\u202e c")
    'a b c'
    """
    return " ".join("".join(each if each.isprintable() else " " for each in text).split())
