"""Storing what a server or a batch file replies to questions."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any
from uuid import UUID

import msgspec
from django.db import connection, transaction
from django.db.models import OuterRef, QuerySet, Subquery
from django.utils import timezone
from django.utils.translation import gettext as _

from huwic_base.errors import BadFile
from huwic_base.files.text import check_size, decode
from huwic_base.progress import Progress
from induction.core.suggestions.batches import read_replies
from induction.core.suggestions.prompts import request_for
from induction.core.suggestions.replies import BadReply, suggestion_in
from induction.suggestions.models import StoredQuestion
from induction.suggestions.selectors import UNANSWERED, required_server
from induction.suggestions.word_lists import WordList


def reuse_answers(rows: QuerySet[Any]) -> list[StoredQuestion]:
    """Another inventory or sample may have asked the same. Gives the rows that got its answer."""
    alike = rows.model._default_manager.filter(~UNANSWERED, key=OuterRef("key"))
    found = rows.filter(UNANSWERED).annotate(earlier=Subquery(alike.values("suggested")[:1]))
    return [row for row in found.filter(earlier__isnull=False) if _keep(row, row.earlier)]


@transaction.atomic
def ask(word_list: WordList, question_id: int, progress: Progress) -> bool:
    """Sends one question, unless it has been answered meanwhile. Gives whether it got an answer.

    Two jobs never send the same question. The lock is on its key, since one on its row would make
    pages wait for the model.
    """
    waiting = word_list.questions().filter(UNANSWERED, pk=question_id)
    if (row := waiting.first()) is None:
        return False
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT pg_advisory_xact_lock(hashtext('question'), hashtext(%s))", [row.key]
        )
    if not waiting.exists():
        return False
    if reused := reuse_answers(waiting):
        word_list.deliver(reused)
        return True
    request = request_for(row.question, row.model)
    if _record(row, partial(required_server().complete, request, progress)):
        word_list.deliver([row])
        return True
    return False


@transaction.atomic
def store_replies(
    word_list: WordList, path: Path, *, model: str, progress: Progress
) -> tuple[int, UUID]:
    """Gives the number of words that got a suggestion, and the round of the file's last reply."""
    check_size(path.stat().st_size, path.name)
    questions = word_list.questions().filter(**{"model": model} if model else {})
    answered, round_id, problems = [], None, []
    progress.stage(_("Reading the replies"))
    text = decode(path.read_bytes(), path.name, word_list.language)
    for reply in read_replies(text, path.name):
        progress.advance()
        if isinstance(reply, BadFile):
            problems.append(reply)
        elif (row := questions.filter(key=reply.key.replace("\0", "")).first()) is None:
            problems.append(_not_asked(word_list, path.name, reply.key, model))
        else:
            round_id = row.round
            if _record(row, reply.completion):
                answered.append(row)
    if round_id is None:
        raise problems[0] if problems else BadFile(path.name, _("the file is empty."))
    for problem in problems:
        progress.log(str(problem))
    word_list.deliver(answered)
    return len(answered), round_id


def _not_asked(word_list: WordList, file: str, key: str, model: str) -> BadFile:
    cause = _("“{key}” is no request that was written for “{name}”.")
    if model:
        cause = _("“{key}” is no request that was written for “{name}” and the model “{model}”.")
    return BadFile(file, cause.format(key=key[:64], name=word_list.owner, model=model))


def _record(row: StoredQuestion, completion: Callable[[], bytes]) -> bool:
    """Stores the reply's suggestion or fault. Gives whether the row got its answer by it."""
    try:
        suggestion = suggestion_in(completion(), row.question)
    except BadReply as fault:
        _if_unanswered(row).update(fault=fault.kind, fault_detail=fault.detail)
        return False
    return _keep(row, msgspec.to_builtins(suggestion))


def _keep(row: StoredQuestion, suggested: Any) -> bool:
    row.suggested = suggested
    fields = {"suggested": suggested, "replied_at": timezone.now(), "fault": "", "fault_detail": ""}
    return bool(_if_unanswered(row).update(**fields))


def _if_unanswered(row: StoredQuestion) -> QuerySet[Any]:
    """The first answer stands, whether a server or a file gave it."""
    return type(row)._default_manager.filter(UNANSWERED, pk=row.pk)
