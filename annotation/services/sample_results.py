"""What is made of a tagged lexical sample: baselines, releases and Word-in-Context pairs."""

import json
from collections import Counter
from importlib.metadata import version
from typing import Any

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _

from annotation.core.formats.registry import SENSEVAL
from annotation.core.releases.options import Options
from annotation.core.senses.pairing import Pairing, pairs_of
from annotation.models import Campaign, Release
from annotation.selectors.datasheets import FORMAT_VERSION
from annotation.selectors.origins import credited_origin
from annotation.selectors.sample_results import sample_of, word_of, words_to_score
from annotation.selectors.standing import linguists_in
from annotation.services.items import add_items, lock_preparation
from huwic_base.accounts.models import User
from huwic_base.errors import Refused
from huwic_base.i18n import gettext_noop
from huwic_base.jobs.kinds import Step
from huwic_base.jobs.models import Job
from huwic_base.jobs.services import enqueue


def launch_baselines(campaign: Campaign, *, user: User | None) -> Job:
    if not words_to_score(campaign):
        raise Refused(_("No word has two tagged usages yet, so there is nothing to learn from."))
    title = gettext_noop("Baselines of {name}")
    return enqueue(
        "baselines",
        title=title,
        subject=campaign.name,
        user=user,
        arguments={"campaign": campaign.name},
    )


def launch_sample_release(
    campaign: Campaign, *, split: tuple[int, int, int] | None, seed: int = 0, user: User | None
) -> Job:
    if split:
        Options(split=split, seed=seed)  # checks them
    arguments = {"campaign": campaign.name, "split": split, "seed": seed}
    title = gettext_noop("Releasing {name}")
    return enqueue(
        "sample_release", title=title, subject=campaign.name, user=user, arguments=arguments
    )


def make_sample_release(
    campaign: Campaign, split: tuple[int, int, int] | None, seed: int, step: Step
) -> Release:
    """The next version or, if nothing has changed since, the latest one."""
    from annotation.core.releases.packaging import checksums_of, seal
    from annotation.core.senses.datasheet import markdown
    from annotation.core.senses.packaging import write_files
    from annotation.core.senses.reports import Report

    lock_preparation(campaign)
    step.progress.stage(_("Writing {format}").format(format="Senseval"))
    sample, folder = sample_of(campaign), step.folder / SENSEVAL
    folder.mkdir()
    written = write_files(sample, folder, split, seed)
    report = Report(sample.words).as_json()
    splits = Counter(each.split for word in written.words for each in word.instances)
    latest = campaign.releases.first()
    sheet: dict[str, Any] = {
        "format_version": FORMAT_VERSION,
        "software": version("huwic-workbench"),
        "campaign": campaign.name,
        "version": latest.version if latest else 0,
        "language": campaign.language,
        "options": {"split": split, "seed": seed},
        "items": sum(len(word.instances) for word in written.words),
        "tagged": sum(len(word.tagged()) for word in written.words),
        "unverified": 0,
        "splits": {name: {"items": count} for name, count in splits.items() if name},
        **{part: report[part] for part in ("table", "fine", "coarse")},
        "origin": credited_origin(campaign),
        "guidelines": list(campaign.guidelines.values_list("version", "text")),
        "checksums": checksums_of(folder),
    }
    if latest and latest.datasheet_json == json.dumps(sheet):
        step.progress.log(_("Nothing has changed since {release}.").format(release=latest))
        return latest
    sheet["version"] += 1
    release = campaign.releases.create(version=sheet["version"], datasheet_json=json.dumps(sheet))
    release.packages.create(
        format=SENSEVAL,
        checksums=seal(folder, sheet, markdown(sheet)),
        folder=step.keep(folder, "releases"),
    )
    return release


def launch_pairs(campaign: Campaign, *, name: str, user: User | None, **pairing: Any) -> Job:
    _check_nobody_would_see(campaign)
    arguments = {
        "campaign": campaign.name,
        "name": Campaign.free_name(name),
        "pairing": msgspec.to_builtins(Pairing(**pairing)),
    }
    title = gettext_noop("Pairing the usages of {name}")
    return enqueue(
        "sample_pairs", title=title, subject=campaign.name, user=user, arguments=arguments
    )


@transaction.atomic
def make_pairs(source: Campaign, name: str, pairing: Pairing) -> Campaign:
    origin = {
        "version": source.origin["version"],
        "corpora": source.origin["corpora"],
        "sample": source.name,
        "pairing": msgspec.to_builtins(pairing),
    }
    campaign = Campaign.create_named(
        name, language=source.language, seed=pairing.seed, origin=origin, criterion="dictionary"
    )
    drafts = (pair for word in source.words.all() for pair in pairs_of(word_of(word), pairing))
    if not add_items(campaign, drafts):
        raise Refused(
            _("No word has two usages with a sense of its own yet, so none can be paired.")
        )
    return campaign


def _check_nobody_would_see(campaign: Campaign) -> None:
    """Linguists can look through any draft of pairs, and so would see the final senses."""
    for standing in linguists_in(campaign):
        if standing.is_blind:
            message = _(
                "{name} annotates here, and could read the senses in the pairs. "
                "Close the campaign first."
            )
            raise Refused(message.format(name=standing.user))
