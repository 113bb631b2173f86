"""Making a campaign of sense tagging from Senseval files."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils.translation import gettext as _

from annotation.campaigns.models import Campaign
from annotation.core.campaigns.origins import SourceCredit
from annotation.core.senses.origins import ImportedSample
from annotation.core.senses.sense_table import SenseLists, left_out_warning, read_senses
from annotation.senses import TASK_NAME
from annotation.senses.services.sense_tables import import_senses
from annotation.senses.services.storing import store_words
from huwic_base import uploads
from huwic_base.accounts.models import User
from huwic_base.errors import BadInput
from huwic_base.files.text import check_is_file
from huwic_base.i18n import gettext_noop
from huwic_base.jobs.models import Job
from huwic_base.jobs.services import enqueue
from huwic_base.progress import Progress
from induction.corpus.services import checked_credit


def senses_in_file(file: Path | UploadedFile, language: str) -> SenseLists:
    if not isinstance(file, Path):
        return read_senses(file.read(), str(file.name), language)
    check_is_file(file)
    return read_senses(file.read_bytes(), file.name, language)


def launch_import(
    paths: Mapping[str, Path],
    *,
    name: str,
    licence: str = "",
    citation: str = "",
    user: User | None,
    upload: str = "",
) -> Job:
    """`paths` has the XML under `file`, and any of `key`, `sense_map` and `senses`."""
    for path in paths.values():
        check_is_file(path)
    arguments = {
        "name": Campaign.free_name(name),
        "paths": {part: str(path.absolute()) for part, path in paths.items()},
        **checked_credit(licence=licence, citation=citation),
    }
    title = gettext_noop("Importing usages for {name}")
    return enqueue(
        "import_sample", title=title, subject=name, user=user, arguments=arguments, upload=upload
    )


def launch_upload(*, user: User, **fields: Any) -> Job:
    """`launch_import` for files from a page or the API. A `dtd` is put beside them."""
    parts = ("file", "key", "sense_map", "senses", "dtd")
    files = {part: file for part in parts if (file := fields.pop(part, None))}
    if len({file.name for file in files.values()}) < len(files):
        raise BadInput(_("Two of these files have the same name."))
    with uploads.received(list(files.values()), "") as staged:
        folder = uploads.folder_of(staged.upload)
        paths = {part: folder / file.name for part, file in files.items() if part != "dtd"}
        return launch_import(paths, user=user, upload=staged.upload, **fields)


@transaction.atomic
def import_sample(
    *, name: str, paths: Mapping[str, str], licence: str, citation: str, progress: Progress
) -> Campaign:
    from annotation.core.senses.senseval_reading import read_sample

    files = {part: Path(path) for part, path in paths.items()}
    file, senses = files.pop("file"), files.pop("senses", None)
    sample = read_sample(file, **files, progress=progress)
    origin = ImportedSample(file=file.name, corpora=(SourceCredit(file.name, licence, citation),))
    campaign = Campaign.create_named(
        name, task_name=TASK_NAME, origin=origin, language=sample.language or "hu"
    )
    progress.stage(_("Storing the items"), len(sample.words))
    store_words(campaign, sample.words, progress)
    if senses:
        lists = senses_in_file(senses, campaign.language)
        if left_out := import_senses(campaign, lists)["words_left_out"]:
            progress.log(left_out_warning(left_out))
        campaign.words.update(offers_second_look=False)  # the key was made with these senses
    return campaign
