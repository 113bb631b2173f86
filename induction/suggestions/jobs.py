"""Each result has the round's id and figures, and in `words` how many this job dealt with."""

from functools import partial
from pathlib import Path
from uuid import UUID

from django.utils.translation import gettext as _

from huwic_base.jobs.kinds import JobKind, Json, Outcome, Output, Step
from huwic_base.jobs.queues import Queue
from induction.corpus.services import word_index
from induction.suggestions.selectors import UNANSWERED, in_round, round_figures
from induction.suggestions.services import questions, replies
from induction.suggestions.word_lists import WordList, word_list_classes


class PrepareQuestions(JobKind):
    name = "prepare-questions"

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        word_list = _word_list(step)
        round_id = questions.prepare(
            word_list,
            model=step.arguments["model"],
            top=step.arguments["top"],
            word=step.arguments["word"],
            index_of=partial(word_index, step),
            progress=step.progress,
        )
        waiting = in_round(word_list, round_id).filter(UNANSWERED)
        return _outcome(word_list, round_id, waiting.count())


class AskModel(JobKind):
    """A part is one word, and is stored by itself. So cancelling keeps what has been answered."""

    name = "ask-model"

    def plan(self, step: Step) -> list[Json]:
        waiting = in_round(_word_list(step), step.arguments["round"]).filter(UNANSWERED)
        return [{"question": pk} for pk in waiting.values_list("pk", flat=True)]

    def work(self, step: Step, part: Json) -> Json:
        step.progress.stage(_("Waiting for the model"))
        return {"answered": replies.ask(_word_list(step), part["question"], step.progress)}

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        answered = sum(output.result["answered"] for output in outputs)
        return _outcome(_word_list(step), step.arguments["round"], answered)


class ReadReplies(JobKind):
    name = "read-replies"
    queue = Queue.SHORT

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        word_list, path = _word_list(step), Path(step.arguments["path"])
        answered, round_id = replies.store_replies(
            word_list, path, model=step.arguments["model"], progress=step.progress
        )
        return _outcome(word_list, round_id, answered)


def _word_list(step: Step) -> WordList:
    return word_list_classes()[step.arguments["kind"]].named(step.arguments["name"])


def _outcome(word_list: WordList, round_id: UUID | str, words: int) -> Outcome:
    result = {
        "words": words,
        "round": str(round_id),
        **round_figures(in_round(word_list, round_id)),
    }
    return Outcome(result, (f"{word_list.kind}-round", word_list.owner, str(round_id)))
