"""Building and keeping the spaces that tell how alike collocates are."""

from typing import TYPE_CHECKING

from huwic_base.jobs.kinds import Step
from induction.core.corpus.collocates import ADJECTIVE
from induction.corpus.models import Corpus
from induction.corpus.services import word_index
from induction.runs.models import StoredSpace
from induction.runs.selectors import stored_space
from induction.vectors.models import Vectors

if TYPE_CHECKING:
    from induction.core.classes.collocate_space import CollocateSpace


def collocate_space(
    step: Step, corpus: Corpus, vectors: Vectors | None, pos: str = ADJECTIVE
) -> "CollocateSpace":
    """For a job: the stored space, or a new one, which is then stored. Building takes seconds."""
    if space := stored_space(corpus, vectors, pos):
        return space
    from induction.core.classes.space import WordSpace

    index, lookup = word_index(step, corpus, pos), vectors.store.lookup if vectors else None
    space = WordSpace.of(index.counts(), index.language, lookup, step.progress).collocates
    keep_space(step, corpus, vectors, pos, space)
    return space


def keep_space(
    step: Step, corpus: Corpus, vectors: Vectors | None, pos: str, space: "CollocateSpace"
) -> None:
    """Has the step store the space, unless one is stored. Only later steps can open it."""
    if not StoredSpace.objects.filter(corpus=corpus, vectors=vectors, pos=pos).exists():
        folder = step.folder / f"space-{corpus.pk}-{vectors and vectors.pk}-{pos}"
        folder.mkdir()
        space.save(folder)
        key = step.keep(folder, "spaces")
        StoredSpace.objects.create(corpus=corpus, vectors=vectors, pos=pos, folder=key)
