"""The files of OpenAI's Batch API, which vLLM reads and writes too: one JSON object to a line."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Raw, Struct

from huwic_base.errors import BadFile
from huwic_base.i18n import gettext as _
from induction.core.suggestions.prompts import request_for
from induction.core.suggestions.questions import Question
from induction.core.suggestions.replies import BadReply, FaultKind


class _Response(Struct):
    status_code: int = 200
    body: Raw = Raw(b"null")


class BatchReply(Struct):
    """A line of a batch's output or error file."""

    key: str = msgspec.field(name="custom_id")
    response: _Response | None = None
    error: Any = None

    def completion(self) -> bytes:
        """The chat completion, as JSON. Raises `BadReply` if the request failed."""
        if self.response is None or self.error:
            raise BadReply(FaultKind.SERVER_ERROR, str(self.error))
        body = bytes(self.response.body)
        if self.response.status_code != 200:
            raise BadReply.of_status(self.response.status_code, body.decode())
        return body


def request_line(key: str, question: Question, model: str) -> bytes:
    """A line of a batch's input file."""
    request = {"custom_id": key, "method": "POST", "url": "/v1/chat/completions"}
    return msgspec.json.encode(request | {"body": request_for(question, model)}) + b"\n"


def read_replies(text: str, file: str) -> Iterator[BatchReply | BadFile]:
    """Each line's reply, or else what is wrong with the line, since the others may be good."""
    for number, line in enumerate(text.split("\n"), start=1):
        if not line.strip():
            continue
        try:
            reply = msgspec.json.decode(line, type=BatchReply)
        except (msgspec.DecodeError, RecursionError) as error:
            cause = _("this is no line of a batch's output: {cause}.").format(cause=error)
            yield BadFile(file, cause, line=number)
            continue
        if reply.response is None and reply.error is None:
            cause = _("there is no “response”. Give the batch's output, not its requests.")
            yield BadFile(file, cause, line=number)
        else:
            yield reply
