"""A campaign's pairs for those who look through them. Callers check `Right.PREPARE`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import msgspec
from django.db.models import Min, Prefetch, QuerySet
from django.utils.translation import gettext as _

from annotation.campaigns.models import Campaign, Item, ItemUsage
from annotation.campaigns.selectors.access import CampaignAccess, access_to, check_task, item_for
from annotation.core.campaigns.parts_of_speech import in_order
from annotation.core.campaigns.rights import Right
from annotation.core.campaigns.sources import source_of
from annotation.core.formats.labels import PAIR_LABELS
from annotation.core.pairs.criteria import criteria
from annotation.pairs import TASK_NAME
from annotation.pairs.models import LIMIT_NAMES, AdjectiveYield
from annotation.pairs.selectors.distinctions import suspended_items
from annotation.pairs.selectors.ruled_out import ruled_out_items
from huwic_base.accounts.models import User
from huwic_base.errors import NotFound
from huwic_base.words import search_key, word_key

if TYPE_CHECKING:
    from annotation.core.pairs.swapping import Alternatives


def access_to_prepare(user: User, name: str) -> CampaignAccess:
    access = access_to(user, name, Right.PREPARE)
    check_task(access.campaign, TASK_NAME)
    return access


def item_to_prepare(user: User, item_id: int) -> tuple[CampaignAccess, Item]:
    access, item = item_for(user, item_id)
    access.require(Right.PREPARE)
    check_task(access.campaign, TASK_NAME)
    return access, item


def usage_of(item: Item, position: int) -> ItemUsage:
    usage = item.usages.filter(position=position).first()
    if usage is None:
        raise NotFound(_("The item has no such sentence."))
    return usage


def parts_of_speech_in(campaign: Campaign) -> list[str]:
    return in_order(campaign.items.order_by().values_list("pos", flat=True).distinct())


def preview(
    campaign: Campaign,
    *,
    word: str = "",
    pos: str = "",
    label: str = "",
    order: str = "",
    suspended: bool = False,
    ruled_out: bool = False,
) -> QuerySet[Item]:
    items = campaign.items.prefetch_related(
        Prefetch("usages", ItemUsage.objects.defer("tokens", "before", "after"))
    )
    if word := word.replace("\0", "").strip():
        items = items.filter(lemma__in=_lemmas_meant(campaign, word))
    if pos:
        items = items.filter(pos=pos)
    if label in PAIR_LABELS:
        items = items.filter(presupposed=label)
    if suspended:
        items = items.filter(pk__in=suspended_items(campaign))
    if ruled_out:
        items = items.filter(pk__in=ruled_out_items(campaign))
    if order == "score":
        return items.alias(lowest=Min("usages__score")).order_by("lowest", "ordinal")
    return items.order_by("lemma", "pos", "ordinal") if order == "word" else items


def _lemmas_meant(campaign: Campaign, typed: str) -> set[str]:
    """The word as it was typed or, if there is none such, with any case and accents."""
    exact, key = {typed, word_key(typed)}, search_key(typed)
    if campaign.items.filter(lemma__in=exact).exists():
        return exact
    lemmas = campaign.items.order_by().values_list("lemma", flat=True).distinct()
    return {lemma for lemma in lemmas if search_key(lemma) == key}


def describe_alternatives(alternatives: "Alternatives") -> list[dict[str, Any]]:
    return [
        {
            "key": scored.key,
            "text": scored.usage.sentence.text,
            "start": scored.usage.adjective_token.start,
            "end": scored.usage.adjective_token.end,
            "preverb_start": scored.preverb_span[0],
            "preverb_end": scored.preverb_span[1],
            "noun": scored.usage.noun,
            "source": scored.source,
            "score": scored.score,
            "reasons": _faults_in_words(scored.faults),
            "marked_good": scored.marked_good,
        }
        for scored in alternatives.usages
    ]


def describe_usage(usage: ItemUsage) -> dict[str, Any]:
    """A sentence of an item, with the same keys as its alternatives."""
    offsets = ("start", "end", "preverb_start", "preverb_end")
    fields = ("position", "text", *offsets, "noun", "sense", "score")
    return {
        **{name: getattr(usage, name) for name in fields},
        "source": source_of(usage.corpus, usage.source),
        "reasons": _faults_in_words(usage.faults),
    }


def _faults_in_words(faults: Iterable[Any]) -> list[dict[str, Any]]:
    known = criteria()
    return [
        {"criterion": name, "title": known[name].title, "factor": factor, "words": words}
        for name, factor, words in msgspec.to_builtins(faults)
    ]


def yields_of(campaign: Campaign, *, limit: str = "") -> QuerySet[AdjectiveYield]:
    yields = campaign.yields.all()
    return yields.filter(limit=limit) if limit in LIMIT_NAMES else yields
