"""Counting a corpus's verbs with their separated preverbs, which takes a pass over its text."""

from annotation.senses.selectors.frequencies import latest_verb_count
from huwic_base.accounts.models import User
from huwic_base.i18n import gettext_noop
from huwic_base.jobs.models import Job
from huwic_base.jobs.services import enqueue
from induction.corpus.models import Corpus


def launch_verb_count(corpus: Corpus, *, user: User | None) -> Job:
    """Start the job, unless this person has one under way."""
    if user and (job := latest_verb_count(corpus, user)) and job.is_active:
        return job
    title, arguments = gettext_noop("Counting the verbs of {name}"), {"corpus": corpus.name}
    return enqueue(
        "count_verbs",
        title=title,
        subject=corpus.name,
        user=user,
        arguments=arguments,
        uses=[corpus],
    )
