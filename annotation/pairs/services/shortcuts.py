"""Measuring how far shortcuts get on a campaign's presupposed labels."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.campaigns.models import Campaign, Purpose
from annotation.campaigns.services.locks import lock_preparation
from annotation.core.formats.labels import PAIR_LABELS, SAME
from annotation.core.releases.accuracy import pooled
from annotation.pairs.models import DraftShortcuts
from annotation.pairs.selectors.inventories import first_inventory_of, vectors_for
from annotation.pairs.selectors.items import parts_of_speech_in
from annotation.pairs.selectors.next_release import usages_by_item
from annotation.pairs.selectors.shortcuts import (
    corpus_for_similarity,
    items_version,
    measure_sources_of,
)
from huwic_base.accounts.models import User
from huwic_base.i18n import gettext_noop
from huwic_base.jobs.kinds import Step
from huwic_base.jobs.models import Job
from huwic_base.jobs.services import enqueue
from huwic_base.progress import Progress
from induction.runs.services.spaces import collocate_space


def launch_measuring(campaign: Campaign, *, user: User | None) -> Job:
    return enqueue(
        "measure_shortcuts",
        title=gettext_noop("Measuring the shortcuts of {name}"),
        subject=campaign.name,
        user=user,
        arguments={"campaign": campaign.name},
        uses=[campaign],
    )


def store_space_for(campaign: Campaign, step: Step) -> None:
    """For a job's plan: what a step stores can be opened only by the steps after it."""
    for pos in parts_of_speech_in(campaign):
        inventory = first_inventory_of([campaign], pos)
        if inventory and (corpus := corpus_for_similarity(campaign, inventory)):
            collocate_space(step, corpus, inventory.vectors, inventory.pos)


@transaction.atomic
def measure_draft(campaign: Campaign, progress: Progress) -> dict[str, Any]:
    """Store and give the baselines of each part of speech. With no splits, it cross-validates."""
    lock_preparation(campaign)
    campaign.refresh_from_db()
    version = items_version(campaign)
    progress.stage(_("Measuring the shortcuts"))
    by_pos = {pos: _baselines_of(campaign, pos) for pos in parts_of_speech_in(campaign)}
    figures = {"items_version": version, "baselines": pooled(by_pos.values()), "by_pos": by_pos}
    DraftShortcuts.objects.update_or_create(campaign=campaign, defaults=figures)
    return by_pos


def _baselines_of(campaign: Campaign, pos: str) -> dict[str, Any]:
    import numpy as np

    from annotation.core.releases.baselines import MeasuredItems, Shortcuts
    from annotation.core.releases.measures import PairMeasures

    items = campaign.items.filter(pos=pos, purpose=Purpose.DATA, presupposed__in=PAIR_LABELS)
    measures = PairMeasures(measure_sources_of([campaign], vectors_for(campaign), pos))
    usages_of, labels = usages_by_item(items), []
    for pk, lemma, label in items.order_by("pk").values_list("pk", "lemma", "presupposed"):
        measures.add(pk, lemma, usages_of(pk))
        labels.append(label == SAME)
    is_same = np.array(labels, bool)
    measured = MeasuredItems(
        is_same, measures.words(), np.zeros_like(is_same), measures.by_shortcut()
    )
    return Shortcuts(measured).accuracies()
