"""A campaign's pairs as their preparer sees them. Callers check `Right.PREPARE`."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import msgspec
from django.contrib.postgres.aggregates import ArrayAgg
from django.db.models import Avg, Count, F, FilteredRelation, Min, Prefetch, Q, QuerySet, Sum
from django.db.models.functions import Length
from django.utils.translation import gettext as _

from annotation.core.labels import DIFFERENT, PAIR_LABELS, SAME
from annotation.core.pairs.criteria import criteria
from annotation.core.pairs.recipe import Recipe
from annotation.core.pairs.sources import source_mix, source_of
from annotation.models import AdjectiveYield, Campaign, Item, Purpose, Usage
from annotation.models.pairs import LIMIT_NAMES
from annotation.selectors.adjudication import item_for
from annotation.selectors.origins import adjectives_of
from annotation.selectors.standing import Right, Standing
from huwic_base.accounts.models import User
from huwic_base.errors import NotFound, Refused
from huwic_base.words import word_key
from induction.models import Corpus, Inventory

if TYPE_CHECKING:
    from annotation.core.pairs.library import Library
    from annotation.core.pairs.stock import Taken
    from annotation.core.pairs.swapping import Alternatives


@dataclass(frozen=True)
class Supply:
    """What a campaign was drawn from, as it is now."""

    inventory: Inventory
    corpora: list[Corpus]
    recipe: Recipe

    def library(self) -> "Library":
        from annotation.core.pairs.library import Library

        return Library({corpus.name: corpus.index for corpus in self.corpora}, self.recipe)


def is_drawn(campaign: Campaign) -> bool:
    return "recipe" in campaign.origin


def supply_of(campaign: Campaign) -> Supply:
    origin = campaign.origin
    if not is_drawn(campaign):
        raise Refused(_("These items were not drawn from an inventory, so there are no others."))
    try:
        return Supply(
            Inventory.objects.named(origin["inventory"]),
            [Corpus.objects.named(corpus["name"]) for corpus in origin["corpora"]],
            msgspec.convert(origin["recipe"], Recipe),
        )
    except NotFound as error:
        message = _("This campaign was drawn from something that has been deleted. {cause}")
        raise Refused(message.format(cause=error)) from None


def taken_by(campaign: Campaign, recipe: Recipe, *, but: Usage | None = None) -> "Taken":
    from annotation.core.pairs.duplicates import Wording
    from annotation.core.pairs.sources import Quotas
    from annotation.core.pairs.stock import Taken

    taken = Taken(Quotas(recipe.quotas))
    usages = (
        Usage.objects.filter(item__campaign=campaign)
        .exclude(pk__in=[but.pk] if but else [])
        .order_by()
    )
    for lemma, noun, text, corpus, path in usages.values_list(
        "item__lemma", "noun", "text", "corpus", "source"
    ).iterator():
        taken.add((lemma, noun), Wording(text), source_of(corpus, path))
    return taken


def item_to_prepare(user: User, item_id: int) -> tuple[Standing, Item]:
    standing, item = item_for(user, item_id)
    standing.require(Right.PREPARE)
    return standing, item


def usage_of(item: Item, position: int) -> Usage:
    usage = item.usages.filter(position=position).first()
    if usage is None:
        raise NotFound(_("The item has no such sentence."))
    return usage


def alternatives_to(usage: Usage) -> "Alternatives":
    """The sentences that could take this one's place, the best first."""
    from annotation.core.pairs.swapping import Alternatives

    campaign = usage.item.campaign
    supply = supply_of(campaign)
    adjective = {each.lemma: each for each in adjectives_of(supply.inventory)}.get(usage.item.lemma)
    taken = taken_by(campaign, supply.recipe, but=usage)
    any_score = msgspec.structs.replace(supply.recipe, min_score=0)  # a person is judging now
    library = replace(supply, recipe=any_score).library()
    return Alternatives.find(adjective, usage.sense, usage.text, library, taken)


def preview(
    campaign: Campaign, *, word: str = "", label: str = "", order: str = ""
) -> QuerySet[Item]:
    items = campaign.items.prefetch_related(
        Prefetch("usages", Usage.objects.defer("tokens", "before", "after"))
    )
    if word := word.replace("\0", "").strip():
        items = items.filter(lemma__in={word, word_key(word)})
    if label in PAIR_LABELS:
        items = items.filter(presupposed=label)
    if order == "score":
        return items.alias(lowest=Min("usages__score")).order_by("lowest", "ordinal")
    return items.order_by("lemma", "ordinal") if order == "word" else items


def offers_of(alternatives: "Alternatives") -> list[dict[str, Any]]:
    return [
        {
            "key": example.key,
            "text": example.usage.sentence.text,
            "start": example.usage.adjective_token.start,
            "end": example.usage.adjective_token.end,
            "noun": example.usage.noun,
            "source": example.source,
            "score": example.score,
            "reasons": reasons_of(example.faults),
            "marked_good": example.marked_good,
        }
        for example in alternatives.examples
    ]


def shown(usage: Usage) -> dict[str, Any]:
    """A sentence of an item, in the shape of those on offer."""
    fields = ("position", "text", "start", "end", "noun", "sense", "score")
    return {
        **{name: getattr(usage, name) for name in fields},
        "source": source_of(usage.corpus, usage.source),
        "reasons": reasons_of(usage.faults),
    }


def reasons_of(faults: Iterable[Any]) -> list[dict[str, Any]]:
    """Stored faults, in words."""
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
    adjectives = campaign.yields.exclude(same=0, different=0).count()
    return {"items": campaign.size, **sums, "adjectives": adjectives}


def sources_of(campaign: Campaign) -> list[dict[str, Any]]:
    usages = Usage.objects.filter(item__campaign=campaign).order_by()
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
        "sources": sources_of(campaign),
        "limits": [
            {"limit": limit, "title": str(title), "adjectives": limits[limit]}
            for limit, title in LIMIT_NAMES.items()
            if limit in limits
        ],
    }


def short_label(campaign: Campaign) -> str:
    """The rarer final label, or nothing while they are even."""
    counts = campaign.items.filter(purpose=Purpose.DATA).aggregate(
        same=Count("pk", Q(final_label=SAME)), different=Count("pk", Q(final_label=DIFFERENT))
    )
    return "" if counts[SAME] == counts[DIFFERENT] else min(PAIR_LABELS, key=counts.__getitem__)


def verdicts_of(campaign: Campaign) -> Iterable[tuple[str, frozenset[str], bool]]:
    """For each settled `different` item: its lemma, its senses, and whether people agreed."""
    settled = campaign.items.filter(presupposed=DIFFERENT, final_label__in=PAIR_LABELS).order_by()
    rows = settled.annotate(senses=ArrayAgg("usages__sense"))
    return [
        (lemma, frozenset(senses), label == DIFFERENT)
        for lemma, senses, label in rows.values_list("lemma", "senses", "final_label")
    ]
