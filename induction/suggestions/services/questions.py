"""Preparing a round of questions."""

from uuid import UUID, uuid4

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _

from huwic_base.progress import Progress
from induction.core.suggestions.prompts import estimated_tokens
from induction.core.suggestions.questions import Question
from induction.suggestions.selectors import UNANSWERED
from induction.suggestions.services.replies import reuse_answers
from induction.suggestions.word_lists import IndexOf, WordList

_STORED_AT_ONCE = 500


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
    round_id, stored, rows = uuid4(), word_list.questions(), []
    if word:
        words = [word_list.word_named(word)]
    else:
        chosen = chosen_words(word_list, top, word)
        answered = stored.filter(~UNANSWERED, model=model, word__in=chosen)
        latest = answered.order_by("word_id", "-replied_at").distinct("word_id")
        answered.filter(pk__in=latest.values("pk")).update(round=round_id)
        words = list(word_list.words().filter(pk__in=chosen).exclude(questions__in=answered))
    progress.stage(_("Choosing collocates and phrases"), len(words))
    for each, question in zip(words, word_list.ask_about(words, index_of), strict=True):
        if question is None:
            progress.log(_("{word} has no collocates left to sort.").format(word=each))
        else:
            rows.append(stored.model(word=each, round=round_id, **_fields(question, model)))
        progress.advance()
    stored.bulk_create(
        rows,
        _STORED_AT_ONCE,
        update_conflicts=True,
        unique_fields=["word", "key"],
        update_fields=["round", "content", "tokens"],
    )
    word_list.deliver(reuse_answers(stored.filter(round=round_id)))
    return round_id


def _fields(question: Question, model: str) -> dict[str, object]:
    return {
        "model": model,
        "key": question.key_for(model),
        "content": msgspec.json.encode(question).decode(),
        "tokens": estimated_tokens(question),
    }
