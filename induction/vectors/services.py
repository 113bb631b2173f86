"""Adding and training vectors."""

from collections.abc import Mapping
from dataclasses import asdict

from django.utils.translation import gettext as _

from huwic_base.accounts.models import User
from huwic_base.errors import BadInput
from huwic_base.i18n import gettext_noop
from huwic_base.jobs.kinds import Json
from huwic_base.jobs.models import Job
from huwic_base.jobs.services import enqueue
from huwic_base.options import given
from huwic_base.uploads import Files
from induction.core.corpus.options import codec_named
from induction.core.corpus.sources import listed
from induction.core.vectors.settings import TrainingSettings
from induction.corpus.models import Corpus
from induction.vectors.models import Vectors


def add_vectors(
    *, name: str, files: Files, encoding: str = "", allow_pickle: bool = False, user: User | None
) -> Job:
    """A pickle can run code: allow it only if somebody with a shell on the server asks for that."""
    name = Vectors.free_name(name)
    if len(files.paths) != 1:
        raise BadInput(_("Choose one file of vectors."), field="file")
    return enqueue(
        "add-vectors",
        title=gettext_noop("Add the vectors “{name}”"),
        subject=name,
        user=user,
        upload=files.upload,
        arguments={
            **_source_arguments(files, encoding),
            "name": name,
            "allow_pickle": allow_pickle,
        },
    )


def train_vectors(
    *,
    name: str,
    corpus: Corpus | None,
    text: Files,
    encoding: str = "",
    settings: Mapping[str, int | None],
    user: User | None,
) -> Job:
    """Train on a corpus's word forms or on plain text. A setting that is None takes its default."""
    name = Vectors.free_name(name)
    if (corpus is None) != bool(text.paths):
        raise BadInput(_("Train on either a corpus or plain text."), field="corpus")
    chosen = TrainingSettings(**given(**settings))
    source = (
        {"corpus": corpus.pk, "source": corpus.name}
        if corpus
        else _source_arguments(text, encoding)
    )
    return enqueue(
        "train-vectors",
        title=gettext_noop("Train the vectors “{name}”"),
        subject=name,
        user=user,
        uses=[corpus],
        upload=text.upload,
        arguments={**source, "name": name, "settings": asdict(chosen)},
    )


def _source_arguments(files: Files, encoding: str) -> Json:
    return {
        "paths": files.as_arguments(),
        "source": listed(files.paths),
        "encoding": codec_named(encoding) or "utf-8",
    }
