"""A campaign's pairs for those who look through them. Callers check `Right.PREPARE`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import msgspec
from django.db.models import Avg, Count, F, FilteredRelation, Min, Prefetch, Q, QuerySet, Sum
from django.db.models.functions import Length
from django.utils.translation import gettext as _

from annotation.campaigns.models import Campaign, Item, ItemUsage, Purpose
from annotation.campaigns.selectors.access import CampaignAccess, access_to, check_task, item_for
from annotation.core.campaigns.parts_of_speech import in_order
from annotation.core.campaigns.resolution import Resolution
from annotation.core.campaigns.rights import Right
from annotation.core.campaigns.sources import source_mix, source_of
from annotation.core.formats.labels import DIFFERENT, PAIR_LABELS, SAME
from annotation.core.pairs.bands import Shortfall
from annotation.core.pairs.criteria import criteria
from annotation.pairs import TASK_NAME
from annotation.pairs.models import LIMIT_NAMES, AdjectiveYield
from annotation.pairs.selectors.distinctions import suspended_items
from annotation.pairs.selectors.ruled_out import ruled_out_items
from annotation.pairs.selectors.sources import drawn_origin_of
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


def figures_of(campaign: Campaign) -> dict[str, Any]:
    sums = campaign.yields.aggregate(same=Sum("same"), different=Sum("different"))
    words = campaign.yields.exclude(same=0, different=0).count()
    figures = {"items": campaign.size, **sums, "adjectives": words}
    by_pos = dict(campaign.items.order_by("pos").values_list("pos").annotate(Count("pk")))
    return figures | {"by_pos": by_pos} if len(by_pos) > 1 else figures


def rarer_label(items: QuerySet[Item]) -> str:
    """The rarer final label, or nothing while they are even."""
    counts = items.filter(purpose=Purpose.DATA).aggregate(
        same=Count("pk", Q(final_label=SAME)), different=Count("pk", Q(final_label=DIFFERENT))
    )
    return "" if counts[SAME] == counts[DIFFERENT] else min(PAIR_LABELS, key=counts.__getitem__)


def shortfall_of(campaign: Campaign, items: QuerySet[Item], label: str = "") -> Shortfall | None:
    """What the bands of these items, whose labels were matched, lack, if they lack anything.

    Final labels count, and the presupposed ones of top-ups that still await theirs.
    """
    origin = drawn_origin_of(campaign)
    items = items.filter(purpose=Purpose.DATA, similarity__isnull=False).order_by()
    first_draw = campaign.size - sum(top_up.items for top_up in origin.top_ups)
    awaited = items.filter(ordinal__gte=first_draw, final_label="").exclude(
        resolution__in=[Resolution.DROPPED, Resolution.UNANNOTATED]
    )
    final = items.filter(final_label__in=PAIR_LABELS).values_list("final_label", "similarity")
    rows: list[Any] = [*final, *awaited.values_list("presupposed", "similarity")]
    shortfall = Shortfall(rows, only=label)
    return shortfall if final and shortfall.lacking() else None


def source_shares_of(campaign: Campaign) -> list[dict[str, Any]]:
    usages = ItemUsage.objects.filter(item__campaign=campaign).order_by()
    counts = usages.values_list("corpus", "source").annotate(Count("pk"))
    return source_mix(((corpus, path), count) for corpus, path, count in counts)


def makeup_of(campaign: Campaign) -> dict[str, Any]:
    """Where the sentences are from, and how alike the two labels are in all but meaning."""
    items = campaign.items.filter(purpose=Purpose.DATA).order_by()
    by_label = (
        items.filter(presupposed__in=PAIR_LABELS)
        .alias(
            one=FilteredRelation("usages", condition=Q(usages__position=0)),
            two=FilteredRelation("usages", condition=Q(usages__position=1)),
        )
        .values("presupposed")
        .annotate(
            items=Count("pk"),
            length=Avg(Length("one__text") + Length("two__text")) / 2,
            score=Avg(F("one__score") + F("two__score")) / 2,
            one_source=Count("pk", Q(one__corpus=F("two__corpus"), one__source=F("two__source"))),
        )
        .order_by("-presupposed")
    )
    limits = dict(
        campaign.yields.filter(draw=0).order_by().values_list("limit").annotate(Count("pk"))
    )
    return {
        "labels": [{**row, "one_source": row["one_source"] / row["items"]} for row in by_label],
        "sources": source_shares_of(campaign),
        "limits": [
            {"limit": limit, "title": str(title), "adjectives": limits[limit]}
            for limit, title in LIMIT_NAMES.items()
            if limit in limits
        ],
    }
