from functools import cache, partial

import msgspec
from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext

from annotation.campaigns.models import Campaign
from annotation.core.formats.labels import PAIR_LABELS
from annotation.core.pairs.from_samples import PairingOptions
from annotation.core.pairs.recipe import Recipe, TopUp
from annotation.core.pairs.shortcut_wording import best_of_each_in_words
from annotation.pairs.selectors.makeup import figures_of
from annotation.pairs.selectors.sources import PairSources, pair_sources_of
from annotation.pairs.services.drawing import Spaces, generate_pairs, top_up_pairs
from annotation.pairs.services.from_samples import make_pairs
from annotation.pairs.services.imports import import_pairs
from annotation.pairs.services.shortcuts import measure_draft, store_space_for
from huwic_base.jobs.kinds import JobKind, Json, Outcome, Output, Step
from huwic_base.jobs.queues import Queue
from induction.corpus.models import Corpus
from induction.corpus.services import word_index
from induction.review.models import Inventory
from induction.runs.services.spaces import collocate_space


class GeneratePairs(JobKind):
    name = "generate_pairs"
    makes = Campaign

    def plan(self, step: Step) -> list[Json]:
        _spaces(step, _named_sources(step))
        return []

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        spaces = _spaces(step, _named_sources(step))
        campaign = generate_pairs(step.arguments["name"], spaces, step.progress)
        baselines = measure_draft(campaign, step.progress)
        for sentence in best_of_each_in_words(baselines, gettext, intcomma):
            step.progress.log(sentence)
        return Outcome(figures_of(campaign), _preview_of(campaign))


class TopUpPairs(JobKind):
    name = "top_up_pairs"

    def plan(self, step: Step) -> list[Json]:
        _spaces(step, pair_sources_of(Campaign.objects.named(step.arguments["campaign"])))
        return []

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        campaign = Campaign.objects.named(step.arguments["campaign"])
        top_up = msgspec.convert(step.arguments["top_up"], TopUp)
        spaces = _spaces(step, pair_sources_of(campaign))
        added = top_up_pairs(campaign, top_up, spaces, step.progress)
        measure_draft(campaign, step.progress)
        return Outcome({"items": added}, _preview_of(campaign))


class MeasureShortcuts(JobKind):
    name = "measure_shortcuts"
    queue = Queue.SHORT

    def plan(self, step: Step) -> list[Json]:
        store_space_for(Campaign.objects.named(step.arguments["campaign"]), step)
        return []

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        campaign = Campaign.objects.named(step.arguments["campaign"])
        measure_draft(campaign, step.progress)
        return Outcome({}, _preview_of(campaign))


class ImportPairs(JobKind):
    name = "import_pairs"
    makes = Campaign

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        campaign = import_pairs(**step.arguments, progress=step.progress)
        return Outcome({"items": campaign.size}, _preview_of(campaign))


class PairSample(JobKind):
    name = "sample_pairs"
    makes = Campaign

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        sample = Campaign.objects.named(step.arguments["campaign"])
        pairing = PairingOptions(**step.arguments["pairing"])
        campaign = make_pairs(sample, step.arguments["name"], pairing)
        counts = {label: campaign.items.filter(presupposed=label).count() for label in PAIR_LABELS}
        return Outcome({"items": campaign.size, **counts}, ("campaign-detail", campaign))


def _named_sources(step: Step) -> list[PairSources]:
    arguments = step.arguments
    corpora = [Corpus.objects.named(name) for name in arguments["corpora"]]
    recipe = msgspec.convert(arguments["recipe"], Recipe)
    names = [arguments["inventory"], *arguments.get("further_inventories", ())]
    return [PairSources(Inventory.objects.named(name), corpora, recipe) for name in names]


def _spaces(step: Step, all_sources: list[PairSources]) -> Spaces:
    """A plan builds what is missing, since what a step stores opens only in later steps."""
    spaces, space_of = {}, cache(partial(collocate_space, step))
    for sources in all_sources:
        vectors, pos = sources.inventory.vectors, sources.inventory.pos
        for corpus in sources.corpora:
            word_index(step, corpus, pos)
        spaces[sources] = space_of(sources.space_corpus, vectors, pos)
    return spaces


def _preview_of(campaign: Campaign) -> tuple[str, Campaign]:
    return ("campaign-items", campaign)
