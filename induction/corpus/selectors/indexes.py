"""A corpus as seen from each part of speech, and the jobs that build those views."""

from typing import TYPE_CHECKING

from django.db.models import QuerySet

from huwic_base.accounts.models import User
from huwic_base.jobs.models import Job
from huwic_base.jobs.selectors import jobs_for
from induction.core.corpus.parts_of_speech import is_adjective
from induction.corpus.models import Corpus

if TYPE_CHECKING:
    from induction.core.corpus.index import CorpusIndex
    from induction.core.corpus.relations.view import RelationIndex


def stored_index(corpus: Corpus, pos: str) -> "CorpusIndex | None":
    """The corpus as seen from the words of a part of speech, or None until a job has built it."""
    return corpus.index if is_adjective(pos) else stored_relations(corpus, pos)


def stored_relations(corpus: Corpus, pos: str) -> "RelationIndex | None":
    """`stored_index`, for nouns or verbs."""
    from induction.core.corpus.relations.view import RelationIndex

    # A job's step sees its own row before the folder has been moved into the store.
    kept = (stored.path for stored in corpus.relations.filter(pos=pos).order_by("pk"))
    return next((RelationIndex(corpus.path, path) for path in kept if path.exists()), None)


def relations_jobs(corpus: Corpus, user: User) -> QuerySet[Job]:
    """The jobs that find a corpus's relations and that this person can follow, the latest first."""
    return jobs_for(user).filter(kind="find-relations", arguments={"corpus": corpus.pk})
