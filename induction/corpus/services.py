"""Adding corpora, and what can be changed about them afterwards."""

from dataclasses import asdict
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from huwic_base.accounts.models import User
from huwic_base.errors import BadInput
from huwic_base.i18n import gettext_noop
from huwic_base.jobs.kinds import Step
from huwic_base.jobs.models import ACTIVE, Job
from huwic_base.jobs.services import enqueue
from huwic_base.options import check_length
from huwic_base.uploads import Files
from induction.core.corpus.catalogue import public_corpus
from induction.core.corpus.collocates import NOUN, VERB
from induction.core.corpus.options import ReadingOptions
from induction.corpus.models import Corpus
from induction.corpus.selectors.indexes import relations_jobs, stored_index

if TYPE_CHECKING:
    from induction.core.corpus.index import CorpusIndex
    from induction.core.corpus.preview import CorpusPreview

MAX_LENGTHS = {"licence": 200, "citation": 5000}


def add_corpus(
    *,
    name: str,
    files: Files,
    options: ReadingOptions | None = None,
    licence: str = "",
    citation: str = "",
    user: User | None,
) -> Job:
    name = Corpus.free_name(name)
    require_files(files)
    options = options or ReadingOptions()
    return enqueue(
        "tag-corpus" if options.tagger else "add-corpus",
        title=gettext_noop("Add the corpus “{name}”"),
        subject=name,
        user=user,
        upload=files.upload,
        arguments={
            "name": name,
            "paths": files.as_arguments(),
            "options": asdict(options),
            "credit": checked_credit(licence=licence, citation=citation),
        },
    )


def preview_corpus(files: Files, options: ReadingOptions) -> "CorpusPreview":
    """How `add_corpus` would read the first sentences. Nothing is stored."""
    from induction.core.corpus.preview import preview

    require_files(files)
    return preview(files.paths, options)


def require_files(files: Files) -> None:
    if not files.paths:
        raise BadInput(_("Choose the files of the corpus."), field="file")


def get_corpus(*, key: str, name: str = "", user: User | None) -> Job:
    """Download a corpus of the catalogue, and add it under its key or another name."""
    public = public_corpus(key)
    return enqueue(
        "get-corpus",
        title=gettext_noop("Download and add {name}"),
        subject=public.title,
        user=user,
        arguments={
            "name": Corpus.free_name(name or key.lower()),
            "key": key,
            "options": asdict(ReadingOptions(language=public.language)),
            "credit": {"licence": public.licence, "citation": public.citation},
        },
    )


def word_index(step: Step, corpus: Corpus, pos: str) -> "CorpusIndex":
    """For a job: `stored_index`, or a new one, which is stored when the step succeeds.

    A new one is valid only within the step. Nouns and verbs are built together, since most of
    the work is the same.
    """
    if index := stored_index(corpus, pos):
        return index
    from induction.core.corpus.relations.building import write_relations
    from induction.core.corpus.relations.view import RelationIndex

    missing = [each for each in (NOUN, VERB) if each == pos or not stored_index(corpus, each)]
    folders = {each: step.folder / f"relations-{corpus.pk}-{each}" for each in missing}
    if folders[pos] not in step.kept.values():
        write_relations(corpus.index, folders, step.progress)
        for each, folder in folders.items():
            corpus.relations.create(pos=each, folder=step.keep(folder, "relations"))
    return RelationIndex(corpus.path, folders[pos])


def find_relations(corpus: Corpus, user: User | None) -> Job:
    """Start the job that stores the relations of nouns and verbs, unless this person has one."""
    if user and (job := relations_jobs(corpus, user).filter(state__in=ACTIVE).first()):
        return job
    return enqueue(
        "find-relations",
        title=gettext_noop("Find the collocates of nouns and verbs in {name}"),
        subject=corpus.name,
        user=user,
        uses=[corpus],
        arguments={"corpus": corpus.pk},
    )


def set_credit(corpus: Corpus, **credit: str) -> None:
    """Change the licence, the citation or both."""
    for field, text in checked_credit(**credit).items():
        setattr(corpus, field, text)
    corpus.save(update_fields=list(credit))


def checked_credit(**credit: str) -> dict[str, str]:
    """The licence and citation of a corpus or an imported file, as they are stored."""
    for field, text in credit.items():
        check_length(field, text, MAX_LENGTHS[field])
    return {field: text.strip().replace("\r\n", "\n") for field, text in credit.items()}
