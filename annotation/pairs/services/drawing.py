"""Drawing a campaign's pairs from inventories, at first and in top-ups."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, product
from typing import TYPE_CHECKING

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from annotation.campaigns.models import Campaign, ItemUsage
from annotation.campaigns.services.items import add_items, check_takes_items
from annotation.campaigns.services.locks import lock_preparation
from annotation.core.pairs.duplicates import UsedSentences, Wording
from annotation.core.pairs.origins import PastTopUp
from annotation.core.pairs.recipe import Recipe, TopUp
from annotation.core.pairs.words import WordToPair, related_words, with_updated_confidences
from annotation.pairs import TASK_NAME
from annotation.pairs.models import AdjectiveYield
from annotation.pairs.selectors.distinctions import judged_distinctions
from annotation.pairs.selectors.inventories import (
    criterion_of,
    items_from,
    new_origin,
    words_of_others,
    words_to_pair,
)
from annotation.pairs.selectors.makeup import source_shares_of
from annotation.pairs.selectors.sources import (
    PairSources,
    drawn_origin_of,
    pair_sources_of,
    usages_in_others,
    used_by,
)
from annotation.pairs.selectors.top_ups import Need, top_up_needs
from annotation.pairs.selectors.warnings import widening_advice
from annotation.pairs.selectors.yields import limits_in_words
from annotation.pairs.services.provenance import with_senses_counted
from huwic_base.accounts.models import User
from huwic_base.errors import BadInput, Refused
from huwic_base.i18n import gettext_noop
from huwic_base.jobs.models import Job
from huwic_base.jobs.services import enqueue
from huwic_base.models import lock_until_commit
from huwic_base.progress import Progress
from induction.core.classes.candidates import MIN_SENSES
from induction.corpus.models import Corpus
from induction.review.models import Inventory
from induction.review.selectors.accepted import has_accepted_senses

if TYPE_CHECKING:
    from annotation.core.pairs.drawing import PairDraw
    from induction.core.classes.collocate_space import CollocateSpace


Spaces = Mapping[PairSources, "CollocateSpace"]
_Words = Mapping[Inventory, list[WordToPair]]


def launch_generation(
    *,
    name: str,
    inventories: Sequence[Inventory],
    corpora: Sequence[Corpus],
    recipe: Recipe,
    user: User | None,
) -> Job:
    from annotation.core.pairs.usage_reader import check_sources

    name = Campaign.free_name(name)
    if not inventories:
        raise BadInput(_("Choose at least one inventory."), field="inventory")
    _check_reviewed(inventories)
    for inventory, corpus in product(inventories, corpora):
        if corpus.language != inventory.language:
            message = _("The corpus “{corpus}” is not in the language of “{inventory}”.")
            raise BadInput(message.format(corpus=corpus, inventory=inventory), field="corpora")
    check_sources({corpus.name: corpus.index for corpus in corpora}, recipe)
    first, *further = dict.fromkeys(inventory.name for inventory in inventories)
    arguments = {
        "name": name,
        "inventory": first,
        "further_inventories": further,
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
        uses=[*inventories, *corpora],
    )


@transaction.atomic
def generate_pairs(name: str, spaces: Spaces, progress: Progress) -> Campaign:
    from annotation.core.pairs.drawing import PairDraw
    from annotation.core.pairs.source_filters import Quotas
    from annotation.core.pairs.usage_pool import UsedInCampaign

    first = next(iter(spaces))
    accepted = {sources.inventory: words_to_pair(sources.inventory) for sources in spaces}
    _check_reviewed(accepted)  # again, since the job may have waited
    own = _each_word_once(accepted, progress)
    used = UsedInCampaign(Quotas(first.recipe.quotas))
    elsewhere = usages_in_others(first.inventory.language)
    avoided = "" if first.recipe.reuse_sentences else _avoid(elsewhere, used.sentences, progress)
    drawings = {
        sources.inventory: PairDraw(
            own[sources.inventory],
            sources.reader(),
            space,
            lookup=sources.lookup,
            used=used,
            progress=progress,
        )
        for sources, space in spaces.items()
    }
    narrow = tuple(each.name for each, drawing in drawings.items() if drawing.is_narrow)
    origin = new_origin(accepted, first.corpora, first.recipe)
    campaign = Campaign.create_named(
        name,
        task_name=TASK_NAME,
        origin=msgspec.structs.replace(origin, narrow=narrow),
        criterion=criterion_of([*chain(*own.values())]),
        language=first.inventory.language,
        seed=first.recipe.seed,
    )
    campaign.inventories.set(accepted)
    campaign.corpora.set(first.corpora)
    _store_draw(campaign, drawings, own, avoided, progress)
    if len(mix := source_shares_of(campaign)) > 1:
        shares = ", ".join(f"{group['name']} {group['share']:.0%}" for group in mix)
        progress.log(_("Sources of the sentences: {shares}.").format(shares=shares))
    if advice := widening_advice(campaign):
        progress.log(advice)
    return campaign


def launch_top_up(campaign: Campaign, top_up: TopUp, *, user: User | None) -> Job:
    pair_sources_of(campaign)  # refuses a campaign that has nothing to draw from
    check_takes_items(campaign)
    top_up_needs(campaign, top_up)  # refuses one that is short of nothing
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


def _as_recorded(top_up: TopUp, needs: Mapping[Inventory, Need]) -> TopUp:
    """With the label that it adds, if that is the same for all the inventories."""
    distinct = {need.top_up for need in needs.values()}
    return distinct.pop() if len(distinct) == 1 else top_up


@transaction.atomic
def top_up_pairs(campaign: Campaign, top_up: TopUp, spaces: Spaces, progress: Progress) -> int:
    """Add items under the constraints of the whole campaign. Gives their number."""
    from annotation.core.pairs.drawing import PairDraw

    lock_preparation(campaign)
    campaign.refresh_from_db()
    origin, needs = drawn_origin_of(campaign), top_up_needs(campaign, top_up)
    accepted = {each.inventory: _words_to_top_up(campaign, each.inventory) for each in spaces}
    own = _each_word_once(accepted, progress)
    used, drawings = used_by(campaign, own), {}
    elsewhere = usages_in_others(campaign.language, campaign)
    avoided = "" if top_up.reuse_sentences else _avoid(elsewhere, used.sentences, progress)
    for sources, space in spaces.items():
        if (inventory := sources.inventory) in needs:
            drawings[inventory] = PairDraw(
                own[inventory],
                sources.reader(),
                space,
                lookup=sources.lookup,
                top_up=needs[inventory].top_up,
                shortfall=needs[inventory].shortfall,
                is_narrow=inventory.name in origin.narrow,
                used=used,
                progress=progress,
            )
    added = _store_draw(campaign, drawings, own, avoided, progress, draw=len(origin.top_ups) + 1)
    shortfalls = [need.shortfall for need in needs.values() if need.shortfall]
    if lacking := sum(sum(shortfall.lacking().values()) for shortfall in shortfalls):
        message = _("Items that the bands of similarity still lack: {count:,}.")
        progress.log(message.format(count=lacking))
    record = PastTopUp(**msgspec.structs.asdict(_as_recorded(top_up, needs)), items=added)
    origin = msgspec.structs.replace(origin, top_ups=(*origin.top_ups, record))
    campaign.origin = with_senses_counted(origin, campaign)
    campaign.save(update_fields=["origin_json"])
    return added


def _avoid(usages: QuerySet[ItemUsage], used: UsedSentences, progress: Progress) -> str:
    """Count other campaigns' sentences as used. Gives a note of it, if there are any.

    Such draws take turns until their transactions end, or two at once would choose alike.
    """
    lock_until_commit("drawing pairs")
    count = 0
    for text in usages.values_list("text", flat=True).distinct().iterator():
        used.add(Wording(text))
        count += 1
        progress.advance(0)
    message = _(
        "Sentences that other campaigns have, and this draw avoids: {count:,}. To allow them, "
        "choose to reuse sentences."
    )
    return message.format(count=count) if count else ""


def _check_reviewed(inventories: Iterable[Inventory]) -> None:
    for inventory in inventories:
        if not has_accepted_senses(inventory):
            message = _("“{inventory}” has no word with accepted senses. Review it first.")
            raise BadInput(message.format(inventory=inventory), field="inventory")


def _words_to_top_up(campaign: Campaign, inventory: Inventory) -> list[WordToPair]:
    """A word stays with the inventory that it was first drawn from."""
    key = inventory.spellings.key
    taken = set(map(key, words_of_others(campaign, inventory)))
    words = [each for each in words_to_pair(inventory) if key(each.lemma) not in taken]
    return with_updated_confidences(words, judged_distinctions(items_from(campaign, inventory)))


def _each_word_once(accepted: _Words, progress: Progress) -> dict[Inventory, list[WordToPair]]:
    """A word that several inventories have is taken from the first that gives it two senses."""
    ranked = sorted(
        ((inventory, word) for inventory, words in accepted.items() for word in words),
        key=lambda each: len(each[1].senses) < MIN_SENSES,
    )
    key = next(iter(accepted)).spellings.key
    owners: dict[tuple[str, str], Inventory] = {}
    for inventory, word in ranked:
        owners.setdefault((key(word.lemma), inventory.pos), inventory)
    own = {
        inventory: [each for each in words if owners[key(each.lemma), inventory.pos] == inventory]
        for inventory, words in accepted.items()
    }
    for inventory, words in accepted.items():
        if passed := len(words) - len(own[inventory]):
            message = _("Words of “{inventory}” that were taken from another inventory: {count:,}.")
            progress.log(message.format(inventory=inventory, count=passed))
    return own


def _store_draw(
    campaign: Campaign,
    drawings: Mapping[Inventory, "PairDraw"],
    words: _Words,
    avoided: str,
    progress: Progress,
    draw: int = 0,
) -> int:
    added = add_items(campaign, chain(*drawings.values()), progress)
    yields = [each for drawing in drawings.values() for each in drawing.yields]
    reasons = limits_in_words(each.limit for each in yields)
    if not added:
        advice = _("Accept more senses and collocates in the inventory, or draw from more text.")
        raise Refused(" ".join([_("No pair could be made."), *reasons, advice, avoided]).strip())
    if avoided:
        progress.log(avoided)
    if draw:
        progress.log(_("Items added: {count:,}.").format(count=added))
    if reasons:
        progress.log(" ".join([_("Some words gave fewer items than were asked for."), *reasons]))
    for inventory, drawing in drawings.items():
        related = related_words(words[inventory], inventory.spellings.key)
        AdjectiveYield.objects.bulk_create(
            AdjectiveYield(
                campaign=campaign,
                draw=draw,
                pos=inventory.pos,
                inventory=inventory.name,
                kin=related[each.lemma],
                **each._asdict(),
            )
            for each in drawing.yields
        )
    return added
