"""Freezing releases and writing them out."""

import json
from collections.abc import Sequence
from contextlib import closing
from typing import Any

import msgspec
from django.db.models import Max
from django.utils.translation import gettext as _

from annotation.campaigns.models import Campaign, Task
from annotation.campaigns.services.items import lock_preparation
from annotation.core.formats.registry import SENSEVAL, check_format
from annotation.core.releases.frozen import Frozen
from annotation.core.releases.options import PER_ADJECTIVE, Options
from annotation.pairs.selectors.datasheets import datasheet_of, sample_datasheet_of
from annotation.pairs.selectors.inventories import vectors_for
from annotation.pairs.selectors.next_release import records_of, ties_of
from annotation.releases.models import Release
from annotation.senses.selectors.results import word_of
from huwic_base.accounts.models import User
from huwic_base.errors import BadInput
from huwic_base.i18n import gettext_noop
from huwic_base.jobs.kinds import Step
from huwic_base.jobs.models import Job
from huwic_base.jobs.services import enqueue
from huwic_base.options import given
from induction.vectors.models import Vectors

STORE_AREA = "releases"


def launch_release(
    campaign: Campaign,
    *,
    formats: Sequence[str],
    vectors: Vectors | None = None,
    user: User | None,
    **choices: Any,
) -> Job:
    """`choices` are the fields of `Options`. Those that are None take their default."""
    choices = given(**choices)
    if campaign.task == Task.SENSES:
        return _release_of_senses(campaign, formats, choices, user)
    # The limit belongs to the method. Whoever imported a dataset and does not balance it wants all.
    is_passed_on = "file" in campaign.origin and not choices.get("balance", True)
    options = Options(**{"per_adjective": 0 if is_passed_on else PER_ADJECTIVE, **choices})
    vectors = vectors or vectors_for(campaign)
    if options.hard_only and vectors is None:
        raise BadInput(_("The hard subset needs vectors. Choose a set."), field="vectors")
    arguments = {
        "campaign": campaign.name,
        "formats": [check_format(name, campaign.task) for name in formats],
        "options": msgspec.to_builtins(options),
        "vectors": vectors and vectors.name,
    }
    title = gettext_noop("Releasing {name}")
    return enqueue("release", title=title, subject=campaign.name, user=user, arguments=arguments)


def launch_sample_release(
    campaign: Campaign, *, split: tuple[int, int, int] | None, seed: int = 0, user: User | None
) -> Job:
    Options(**given(split=split, seed=seed))  # checks them
    arguments = {"campaign": campaign.name, "split": split, "seed": seed}
    title = gettext_noop("Releasing {name}")
    return enqueue(
        "sample_release", title=title, subject=campaign.name, user=user, arguments=arguments
    )


def _release_of_senses(
    campaign: Campaign, formats: Sequence[str], choices: dict[str, Any], user: User | None
) -> Job:
    """It is never balanced and has no presupposed labels, so asking for either changes nothing."""
    for name in formats:
        check_format(name, campaign.task)
    for_pairs = sorted(choices.keys() - {"split", "seed", "balance", "presupposed"})
    if for_pairs:
        message = _("{options}: only a release of pairs can have this.")
        raise BadInput(message.format(options=", ".join(for_pairs).replace("_", "-")))
    split, seed = choices.get("split"), choices.get("seed", 0)
    return launch_sample_release(campaign, split=split, seed=seed, user=user)


def launch_package(release: Release, format_name: str, *, user: User | None) -> Job:
    """Write an existing release in a further format."""
    campaign = release.campaign
    arguments = {
        "campaign": campaign.name,
        "version": release.version,
        "formats": [check_format(format_name, campaign.task)],
    }
    title = gettext_noop("Writing {name}")
    return enqueue("package", title=title, subject=str(release), user=user, arguments=arguments)


def make_release(
    campaign: Campaign, options: Options, vectors: Vectors | None, step: Step
) -> Release:
    """The next version or, if nothing has changed since, the latest one."""
    from annotation.core.releases.freezing import freeze

    lock_preparation(campaign)
    latest = campaign.releases.first()
    frozen = Frozen(step.folder / "release")
    frozen.folder.mkdir()
    step.progress.stage(_("Gathering the labelled items"), campaign.size)
    # If the job is cancelled, its cursors must be closed before the transaction is gone.
    with closing(records_of(campaign, options)) as records:
        figures = freeze(
            records,
            frozen,
            options,
            ties_of(campaign),
            released_before=Frozen(latest.path).item_ids() if latest else set(),
            lookup=vectors.store.lookup if vectors else None,
            progress=step.progress,
        )
    datasheet = datasheet_of(campaign, options, figures, vectors.name if vectors else None)
    _log_omissions(datasheet, step)
    return _unchanged(campaign, datasheet, step) or _next_version(
        campaign, datasheet, folder=step.keep(frozen.folder, STORE_AREA)
    )


def make_sample_release(
    campaign: Campaign, split: tuple[int, int, int] | None, seed: int, step: Step
) -> Release:
    """As `make_release`. Having one format, it is its package and has no frozen folder."""
    from annotation.core.releases.packaging import checksums_of, seal
    from annotation.core.senses.datasheet import markdown
    from annotation.core.senses.packaging import write_files

    lock_preparation(campaign)
    words, folder = campaign.words.all(), step.folder / SENSEVAL
    step.progress.stage(_("Writing {format}").format(format="Senseval"), len(words))
    folder.mkdir()
    figures = write_files(
        map(word_of, words), campaign.language, folder, split, seed, step.progress
    )
    options = {"split": split, "seed": seed}
    datasheet = sample_datasheet_of(
        campaign, options, figures | {"checksums": checksums_of(folder)}
    )
    if latest := _unchanged(campaign, datasheet, step):
        return latest
    release = _next_version(campaign, datasheet)
    release.packages.create(
        format=SENSEVAL,
        checksums=seal(folder, release.datasheet, markdown(release.datasheet)),
        folder=step.keep(folder, STORE_AREA),
    )
    return release


def add_packages(release: Release, formats: Sequence[str], step: Step) -> None:
    from annotation.core.releases.packaging import write_package

    lock_preparation(release.campaign)
    frozen = Frozen(step.kept.get(release.folder, release.path))
    for name in formats:
        if not release.packages.filter(format=name).exists():
            folder = step.folder / name
            checksums = write_package(frozen, release.datasheet, name, folder, step.progress)
            release.packages.create(
                format=name, checksums=checksums, folder=step.keep(folder, STORE_AREA)
            )


def _unchanged(campaign: Campaign, datasheet: dict[str, Any], step: Step) -> Release | None:
    """The latest release, if this is its datasheet."""
    latest = campaign.releases.first()
    if latest is None or latest.datasheet != datasheet | {"version": latest.version}:
        return None
    step.progress.log(_("Nothing has changed since {release}.").format(release=latest))
    return latest


def _next_version(campaign: Campaign, datasheet: dict[str, Any], **fields: str) -> Release:
    version = campaign.releases.aggregate(last=Max("version", default=0))["last"] + 1
    as_json = json.dumps({"version": version, **datasheet})
    return campaign.releases.create(version=version, datasheet_json=as_json, **fields)


def _log_omissions(datasheet: dict[str, Any], step: Step) -> None:
    reasons = {
        "open": _("{count:,} awaiting answers"),
        "disputed": _("{count:,} awaiting adjudication"),
        "dropped": _("{count:,} dropped"),
        "surplus": _("{count:,} for balance or past the limit for a word"),
    }
    counts = datasheet["left_out"].items()
    if left_out := [reasons[why].format(count=count) for why, count in counts if count]:
        step.progress.log(_("Items left out: {counts}.").format(counts=", ".join(left_out)))
    if datasheet["unverified"]:
        message = _("Unverified: {unverified} of the {items} labels are only presupposed.")
        step.progress.log(message.format(**datasheet))
