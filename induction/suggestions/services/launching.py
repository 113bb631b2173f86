"""Starting the jobs that prepare questions, send them and read replies."""

from pathlib import Path
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _

from huwic_base.accounts.models import User
from huwic_base.errors import BadInput, Refused
from huwic_base.i18n import gettext_noop
from huwic_base.jobs.models import Job
from huwic_base.jobs.quick import Done, do_or_enqueue
from huwic_base.jobs.services import enqueue
from huwic_base.uploads import Files
from induction.corpus.selectors.indexes import stored_index
from induction.suggestions.models import MAX_MODEL_LENGTH
from induction.suggestions.selectors import required_server
from induction.suggestions.services.questions import chosen_words
from induction.suggestions.word_lists import WordList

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
