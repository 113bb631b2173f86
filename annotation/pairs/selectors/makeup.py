"""What a campaign's pairs are made of. Callers check `Right.PREPARE`."""

from typing import Any

from django.db.models import Avg, Count, F, FilteredRelation, Q, Sum
from django.db.models.functions import Length

from annotation.campaigns.models import Campaign, ItemUsage, Purpose
from annotation.core.campaigns.sources import source_mix
from annotation.core.formats.labels import PAIR_LABELS
from annotation.pairs.models import LIMIT_NAMES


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


def source_shares_of(campaign: Campaign) -> list[dict[str, Any]]:
    usages = ItemUsage.objects.filter(item__campaign=campaign).order_by()
    counts = usages.values_list("corpus", "source").annotate(Count("pk"))
    return source_mix(((corpus, path), count) for corpus, path, count in counts)


def figures_of(campaign: Campaign) -> dict[str, Any]:
    sums = campaign.yields.aggregate(same=Sum("same"), different=Sum("different"))
    words = campaign.yields.exclude(same=0, different=0).count()
    figures = {"items": campaign.size, **sums, "adjectives": words}
    by_pos = dict(campaign.items.order_by("pos").values_list("pos").annotate(Count("pk")))
    return figures | {"by_pos": by_pos} if len(by_pos) > 1 else figures
