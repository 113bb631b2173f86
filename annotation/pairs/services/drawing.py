"""Drawing a campaign's pairs from an inventory, and changing them."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from annotation.campaigns.models import Campaign, CampaignState, Item, ItemUsage
from annotation.campaigns.services.items import (
    add_items,
    check_takes_items,
    lock_preparation,
    replace_usage,
)
from annotation.core.pairs.adjectives import (
    AdjectiveToPair,
    related_adjectives,
    with_updated_confidences,
)
from annotation.core.pairs.bands import Shortfall
from annotation.core.pairs.origins import PastTopUp
from annotation.core.pairs.recipe import Recipe, TopUp
from annotation.core.pairs.yields import YieldLimit
from annotation.pairs import TASK_NAME
from annotation.pairs.models import LIMIT_NAMES, AdjectiveYield
from annotation.pairs.selectors.distinctions import judged_distinctions
from annotation.pairs.selectors.inventories import (
    adjectives_of,
    criterion_of,
    new_origin,
    spellings_of,
)
from annotation.pairs.selectors.items import rarer_label, shortfall_of, source_shares_of
from annotation.pairs.selectors.ruled_out import ruled_out_items
from annotation.pairs.selectors.sources import (
    PairSources,
    alternatives_to,
    drawn_origin_of,
    pair_sources_of,
    similarity_after_swap,
    used_by,
)
from annotation.pairs.selectors.warnings import widening_advice
from huwic_base.accounts.models import User
from huwic_base.errors import BadInput, Refused
from huwic_base.i18n import gettext_noop
from huwic_base.jobs.models import Job
from huwic_base.jobs.services import enqueue
from huwic_base.progress import Progress
from induction.corpus.models import Corpus
from induction.review.models import Inventory

if TYPE_CHECKING:
    from annotation.core.pairs.drawing import PairDraw
    from induction.core.classes.collocate_space import CollocateSpace


def launch_generation(
    *, name: str, inventory: Inventory, corpora: Sequence[Corpus], recipe: Recipe, user: User | None
) -> Job:
    from annotation.core.pairs.usage_reader import check_sources

    name = Campaign.free_name(name)
    for corpus in corpora:
        if corpus.language != inventory.language:
            message = _("The corpus “{corpus}” is not in the language of “{inventory}”.")
            raise BadInput(message.format(corpus=corpus, inventory=inventory), field="corpora")
    check_sources({corpus.name: corpus.index for corpus in corpora}, recipe)
    arguments = {
        "name": name,
        "inventory": inventory.name,
        "corpora": sorted({corpus.name for corpus in corpora}),
        "recipe": msgspec.to_builtins(recipe),
    }
    title = gettext_noop("Drawing pairs for {name}")
    return enqueue(
        "generate_pairs",
        title=title,
        subject=name,
        user=user,
        arguments=arguments,
        uses=[inventory, *corpora],
    )


@transaction.atomic
def generate_pairs(
    name: str, sources: PairSources, space: "CollocateSpace", progress: Progress
) -> Campaign:
    from annotation.core.pairs.drawing import PairDraw

    adjectives = adjectives_of(sources.inventory)
    if not adjectives:
        message = _("“{inventory}” has no adjective with accepted senses. Review it first.")
        raise Refused(message.format(inventory=sources.inventory))
    drawing = PairDraw(adjectives, sources.reader(), space, progress=progress)
    origin = new_origin(sources.inventory, sources.corpora, sources.recipe, adjectives)
    campaign = Campaign.create_named(
        name,
        task_name=TASK_NAME,
        origin=msgspec.structs.replace(origin, is_narrow=drawing.is_narrow),
        criterion=criterion_of(adjectives),
        language=sources.inventory.language,
        seed=sources.recipe.seed,
        inventory=sources.inventory,
    )
    campaign.corpora.set(sources.corpora)
    _store_draw(campaign, drawing, adjectives, progress)
    if len(mix := source_shares_of(campaign)) > 1:
        shares = ", ".join(f"{group['name']} {group['share']:.0%}" for group in mix)
        progress.log(_("Sources of the sentences: {shares}.").format(shares=shares))
    if advice := widening_advice(campaign):
        progress.log(advice)
    return campaign


def launch_top_up(campaign: Campaign, top_up: TopUp, *, user: User | None) -> Job:
    pair_sources_of(campaign)  # refuses a campaign that has nothing to draw from
    check_takes_items(campaign)
    top_up, _shortfall = _aimed(campaign, top_up)
    arguments = {"campaign": campaign.name, "top_up": msgspec.to_builtins(top_up)}
    title = gettext_noop("Topping up {name}")
    return enqueue(
        "top_up_pairs",
        title=title,
        subject=campaign.name,
        user=user,
        arguments=arguments,
        uses=[campaign],
    )


def _aimed(campaign: Campaign, top_up: TopUp) -> tuple[TopUp, Shortfall | None]:
    """With the bands that it is to fill or, where there are none, with the label to add."""
    if shortfall := shortfall_of(campaign, top_up.label):
        return top_up, shortfall
    label = top_up.label or ("" if drawn_origin_of(campaign).is_matched else rarer_label(campaign))
    if not label:
        message = _("Neither label is short of final answers. Say which one to add.")
        raise BadInput(message, field="label")
    return msgspec.structs.replace(top_up, label=label), None


@transaction.atomic
def top_up_pairs(
    campaign: Campaign, top_up: TopUp, space: "CollocateSpace", progress: Progress
) -> int:
    """Add items under the constraints of the whole campaign. Gives their number."""
    from annotation.core.pairs.drawing import PairDraw

    lock_preparation(campaign)
    campaign.refresh_from_db()
    sources = pair_sources_of(campaign)
    adjectives = with_updated_confidences(
        adjectives_of(sources.inventory), judged_distinctions(campaign)
    )
    origin = drawn_origin_of(campaign)
    top_up, shortfall = _aimed(campaign, top_up)
    drawing = PairDraw(
        adjectives,
        sources.reader(),
        space,
        top_up=top_up,
        shortfall=shortfall,
        is_narrow=origin.is_narrow,
        used=used_by(campaign, sources, adjectives),
        progress=progress,
    )
    added = _store_draw(campaign, drawing, adjectives, progress, draw=len(origin.top_ups) + 1)
    if shortfall and (lacking := sum(shortfall.lacking().values())):
        message = _("Items that the bands of similarity still lack: {count:,}.")
        progress.log(message.format(count=lacking))
    record = PastTopUp(**msgspec.structs.asdict(top_up), items=added)
    campaign.origin = msgspec.structs.replace(origin, top_ups=(*origin.top_ups, record))
    campaign.save(update_fields=["origin_json"])
    return added


@transaction.atomic
def swap_sentence(usage: ItemUsage, key: str) -> None:
    """Put one of `alternatives_to(usage)` in its place."""
    _lock_draft(usage.item.campaign)
    _count_item_edits(usage.item.campaign)
    usage.refresh_from_db()  # The item's other sentence may have been swapped meanwhile.
    usage.item.refresh_from_db()
    draft = alternatives_to(usage).draft(key)
    usage.item.similarity = similarity_after_swap(usage)(draft.noun)
    usage.item.save(update_fields=["similarity"])
    replace_usage(usage, draft)


@transaction.atomic
def drop_item(item: Item) -> None:
    _lock_draft(item.campaign)
    _count_item_edits(item.campaign)
    item.delete()


@transaction.atomic
def drop_ruled_out_items(campaign: Campaign) -> int:
    """Drop the items that the review has ruled out. Gives their number."""
    _lock_draft(campaign)
    items = ruled_out_items(campaign)
    campaign.items.filter(pk__in=items).delete()
    _count_item_edits(campaign, len(items))
    return len(items)


def _lock_draft(campaign: Campaign) -> None:
    lock_preparation(campaign)
    campaign.refresh_from_db(from_queryset=Campaign.objects.select_for_update())
    if campaign.state != CampaignState.DRAFT:
        raise Refused(_("Items can only be changed before the campaign opens."))


def _count_item_edits(campaign: Campaign, edits: int = 1) -> None:
    campaign.item_edits += edits
    campaign.save(update_fields=["item_edits"])


def _store_draw(
    campaign: Campaign,
    drawing: "PairDraw",
    adjectives: Sequence[AdjectiveToPair],
    progress: Progress,
    draw: int = 0,
) -> int:
    added = add_items(campaign, drawing, progress)
    limits = Counter(each.limit for each in drawing.yields if each.limit != YieldLimit.FULL)
    reasons = [
        ngettext(
            "For {count:,} adjective: {reason}.",
            "For each of {count:,} adjectives: {reason}.",
            count,
        ).format(count=count, reason=LIMIT_NAMES[limit])
        for limit, count in limits.most_common()
    ]
    if not added:
        advice = _("Accept more senses and nouns in the inventory, or draw from more text.")
        raise Refused(" ".join([_("No pair could be made."), *reasons, advice]))
    if draw:
        progress.log(_("Items added: {count:,}.").format(count=added))
    if reasons:
        progress.log(_("Some adjectives gave fewer items than were asked for."))
    for reason in reasons:
        progress.log(reason)
    related = related_adjectives(adjectives, spellings_of(campaign).key)
    AdjectiveYield.objects.bulk_create(
        AdjectiveYield(campaign=campaign, draw=draw, kin=related[each.lemma], **each._asdict())
        for each in drawing.yields
    )
    return added
