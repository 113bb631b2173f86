"""Making a campaign of pairs that come in a file."""

import re
from pathlib import Path

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils.translation import gettext as _

from annotation.campaigns.models import Campaign
from annotation.campaigns.services.items import add_items
from annotation.core.campaigns.origins import Imported, SourceCredit
from annotation.pairs import TASK_NAME
from huwic_base import uploads
from huwic_base.accounts.models import User
from huwic_base.errors import BadFile, BadInput
from huwic_base.files.text import check_is_file
from huwic_base.i18n import gettext_noop
from huwic_base.jobs.models import Job
from huwic_base.jobs.services import enqueue
from huwic_base.progress import Progress
from induction.corpus.services import checked_credit

_LANGUAGE = re.compile(r"[a-z]{2,3}(-[a-z0-9]{2,6})?")


def launch_import(
    *,
    name: str,
    file: Path,
    gold: Path | None = None,
    language: str = "hu",
    licence: str = "",
    citation: str = "",
    user: User | None,
    upload: str = "",
) -> Job:
    name, language = Campaign.free_name(name), language.strip().lower()
    if not _LANGUAGE.fullmatch(language):
        message = _("“{language}” is not a language code such as hu or en.")
        raise BadInput(message.format(language=language), field="language")
    for path in filter(None, (file, gold)):
        check_is_file(path)
    arguments = {
        "name": name,
        "file": str(file.absolute()),
        "gold": gold and str(gold.absolute()),
        "language": language,
        **checked_credit(licence=licence, citation=citation),
    }
    title = gettext_noop("Importing pairs for {name}")
    return enqueue(
        "import_pairs", title=title, subject=name, user=user, arguments=arguments, upload=upload
    )


def launch_upload(
    *, file: UploadedFile, gold: UploadedFile | None = None, user: User, **details: str
) -> Job:
    """`launch_import` for files from a page or the API."""
    if gold and gold.name == file.name:
        raise BadInput(_("The gold file must be another file than the pairs."), field="gold")
    with uploads.received([file, gold] if gold else [file], "") as files:
        folder = uploads.folder_of(files.upload)
        return launch_import(
            file=folder / str(file.name),
            gold=folder / str(gold.name) if gold else None,
            user=user,
            upload=files.upload,
            **details,
        )


@transaction.atomic
def import_pairs(
    *,
    name: str,
    file: str,
    gold: str | None,
    language: str,
    licence: str,
    citation: str,
    progress: Progress,
) -> Campaign:
    from annotation.core.formats.reading import read_pairs

    path = Path(file)
    origin = Imported(file=path.name, corpora=(SourceCredit(path.name, licence, citation),))
    campaign = Campaign.create_named(name, task_name=TASK_NAME, language=language, origin=origin)
    progress.stage(_("Reading {file}").format(file=path.name))
    pairs = read_pairs(path, Path(gold) if gold else None, language)
    if not add_items(campaign, pairs, progress):
        raise BadFile(path.name, _("there are no pairs in this file."))
    return campaign
