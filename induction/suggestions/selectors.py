"""The server that is set, and how far a round of questions has come."""

from collections import Counter
from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db.models import Count, Q, QuerySet, Sum
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from huwic_base.errors import Refused
from induction.core.suggestions.batches import request_line
from induction.core.suggestions.servers import ModelServer
from induction.suggestions.word_lists import WordList

UNANSWERED = Q(replied_at=None)


def model_server() -> ModelServer | None:
    if not settings.MODEL_URL:
        return None
    return ModelServer(settings.MODEL_URL, settings.MODEL_KEY, settings.MODEL_TIMEOUT_SECONDS)


def required_server() -> ModelServer:
    if server := model_server():
        return server
    raise Refused(
        _(
            "No language model is set up. Whoever runs the server can set HUWIC_MODEL_URL. "
            "Without it, the requests can be written to a file."
        )
    )


def in_round(word_list: WordList, round_id: UUID | str) -> QuerySet[Any]:
    return word_list.questions().filter(round=round_id)


def round_figures(rows: QuerySet[Any]) -> dict[str, Any]:
    """`unanswered` are those to send, with about so many `tokens`. Some have `faults`, by kind."""
    figures = rows.aggregate(
        answered=Count("id", filter=~UNANSWERED),
        unanswered=Count("id", filter=UNANSWERED),
        tokens=Sum("tokens", filter=UNANSWERED, default=0),
    )
    return figures | {
        "faults": dict(Counter(rows.exclude(fault="").values_list("fault", flat=True)))
    }


def request_lines(rows: QuerySet[Any]) -> Iterator[bytes]:
    """The unanswered questions, as a batch file."""
    for row in rows.filter(UNANSWERED).iterator(200):
        yield request_line(row.key, row.question, row.model)


def batch_download(word_list: WordList, round_id: UUID) -> StreamingHttpResponse:
    disposition = content_disposition_header(True, f"{word_list.owner.name}-requests.jsonl")
    return StreamingHttpResponse(
        request_lines(in_round(word_list, round_id)),
        content_type="application/jsonl",
        headers={"Content-Disposition": disposition},
    )


def latest_question(word_list: WordList) -> Any:
    return word_list.questions().only("model", "round").last()
