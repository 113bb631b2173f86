"""Preparing questions, and storing what a server or a batch file replies to them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any
from uuid import UUID, uuid4

import msgspec
from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from huwic_base.accounts.models import User
from huwic_base.errors import BadFile, BadInput, Refused
from huwic_base.files.text import check_size, decode
from huwic_base.i18n import gettext_noop
from huwic_base.jobs.models import Job
from huwic_base.jobs.quick import Done, do_or_enqueue
from huwic_base.jobs.services import enqueue
from huwic_base.progress import Progress
from huwic_base.uploads import Files
from induction.core.suggestions.batches import read_replies
from induction.core.suggestions.prompts import estimated_tokens, request_for
from induction.core.suggestions.questions import Question
from induction.core.suggestions.replies import BadReply, suggestion_in
from induction.corpus.selectors.indexes import stored_index
from induction.suggestions.models import MAX_MODEL_LENGTH, StoredQuestion
from induction.suggestions.selectors import UNANSWERED, required_server
from induction.suggestions.word_lists import IndexOf, WordList

QUICK_WORDS = 30
QUICK_BYTES = 300_000


def launch_preparing(
    word_list: WordList, *, model: str, top: int | None = None, word: str = "", user: User | None
) -> Job | Done:
    """Starts a round for one word, or else for the first `top` words or all. Nothing is sent."""
    if not (0 < len(model := model.strip()) <= MAX_MODEL_LENGTH and model.isprintable()):
        raise BadInput(_("Give the model's name, as its server knows it."), field="model")
    if not (sources := list(word_list.sources())):
        raise Refused(
            _("“{name}” has no corpus to take phrases from.").format(name=word_list.owner)
        )
    is_small = len(chosen_words(word_list, top, word)) <= QUICK_WORDS
    return do_or_enqueue(
        "prepare-questions",
        is_quick=is_small and all(stored_index(*source) for source in sources),
        title=gettext_noop("Preparing questions on the words of {name}"),
        **_job(word_list, user, model=model, top=top, word=word),
    )


def launch_asking(word_list: WordList, round_id: UUID | str, *, user: User | None) -> Job:
    """Sends a round's unanswered questions. So starting it again resumes it."""
    required_server()
    title = gettext_noop("Asking a language model about {name}")
    return enqueue("ask-model", title=title, **_job(word_list, user, round=str(round_id)))


def launch_reading(
    word_list: WordList, files: Files, *, model: str = "", user: User | None
) -> Job | Done:
    """`files` holds a batch's output. With `model`, only replies to questions for it count."""
    [path] = files.as_arguments()
    return do_or_enqueue(
        "read-replies",
        is_quick=Path(path).stat().st_size <= QUICK_BYTES,
        title=gettext_noop("Reading a language model's replies on {name}"),
        upload=files.upload,
        **_job(word_list, user, path=path, model=model.strip()),
    )


def _job(word_list: WordList, user: User | None, **arguments: Any) -> dict[str, Any]:
    name = word_list.owner.name
    arguments |= {"kind": word_list.kind, "name": name}
    return {"subject": name, "user": user, "uses": [word_list.owner], "arguments": arguments}


def chosen_words(word_list: WordList, top: int | None, word: str) -> list[int]:
    """The ids of the one word, or else of the first `top` words or all."""
    if word:
        return [word_list.word_named(word).pk]
    return list(word_list.words().values_list("pk", flat=True)[:top])


@transaction.atomic
def prepare(
    word_list: WordList,
    *,
    model: str,
    top: int | None,
    word: str,
    index_of: IndexOf,
    progress: Progress,
) -> UUID:
    """Stores a round of questions, and gives its id.

    A word that the model has answered gets a new question only if it is named, and has changed.
    """
    round_id, reused = uuid4(), []
    if word:
        words = [word_list.word_named(word)]
    else:
        chosen = chosen_words(word_list, top, word)
        answered = word_list.questions().filter(~UNANSWERED, model=model, word__in=chosen)
        latest = answered.order_by("word_id", "-replied_at").distinct("word_id")
        answered.filter(pk__in=latest.values("pk")).update(round=round_id)
        words = list(word_list.words().filter(pk__in=chosen).exclude(questions__in=answered))
    progress.stage(_("Choosing collocates and phrases"), len(words))
    for each, question in zip(words, word_list.ask_about(words, index_of), strict=True):
        if question is None:
            progress.log(_("{word} has no collocates left to sort.").format(word=each))
        elif _reuse_answer(row := _store(each, question, model, round_id)):
            reused.append(row)
        progress.advance()
    word_list.deliver(reused)
    return round_id


def _store(word: Any, question: Question, model: str, round_id: UUID) -> Any:
    key = question.key_for(model)
    fields = {
        "content": msgspec.json.encode(question).decode(),
        "tokens": estimated_tokens(question),
    }
    row, _is_new = word.questions.update_or_create(
        key=key, defaults={"round": round_id, "model": model, **fields}
    )
    return row


def _reuse_answer(row: StoredQuestion) -> bool:
    """Another inventory or sample may have asked the same. Gives whether the row got its answer."""
    alike = type(row)._default_manager.filter(~UNANSWERED, key=row.key)
    answered = None if row.replied_at else alike.first()
    return answered is not None and _keep(row, answered.suggested)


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
    request = request_for(row.question, row.model)
    if _reuse_answer(row) or _record(row, partial(required_server().complete, request, progress)):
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
