"""What a campaign of pairs was drawn from, and what it can still get from there."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import msgspec
from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from annotation.campaigns.models import Campaign, Item, ItemUsage
from annotation.campaigns.models.items import unspaced
from annotation.core.campaigns.sources import source_of
from annotation.core.pairs.bands import band_of
from annotation.core.pairs.origins import DrawnPairs
from annotation.core.pairs.recipe import Recipe
from annotation.core.pairs.words import WordToPair, phrase_speller
from annotation.pairs.selectors.inventories import inventories_of, items_from, words_to_pair
from huwic_base.errors import Refused
from induction.corpus.models import Corpus
from induction.corpus.selectors.indexes import stored_index
from induction.review.models import Inventory
from induction.review.selectors.evidence import largest_corpus
from induction.runs.selectors import stored_space

if TYPE_CHECKING:
    from annotation.core.pairs.swapping import Alternatives
    from annotation.core.pairs.usage_pool import UsedInCampaign
    from annotation.core.pairs.usage_reader import UsageReader
    from induction.core.vectors.store import Lookup


@dataclass(frozen=True, eq=False)
class PairSources:
    """One of the inventories that a campaign was drawn from, and its corpora, as they are now."""

    inventory: Inventory
    corpora: list[Corpus]
    recipe: Recipe

    def reader(self) -> "UsageReader":
        """A job's plan has stored the corpora's relations, where the part of speech needs them."""
        from annotation.core.pairs.usage_reader import UsageReader

        stored = {corpus.name: stored_index(corpus, self.inventory.pos) for corpus in self.corpora}
        indexes = {name: index for name, index in stored.items() if index}
        return UsageReader(indexes, self.recipe, self.inventory.spellings)

    @property
    def lookup(self) -> "Lookup | None":
        return self.inventory.vectors.store.lookup if self.inventory.vectors else None

    @property
    def space_corpus(self) -> Corpus:
        """The corpus whose counts tell how alike collocates are: the inventory's largest."""
        return largest_corpus(self.inventory) or max(self.corpora, key=lambda each: each.tokens)


def is_drawn(campaign: Campaign) -> bool:
    return isinstance(campaign.origin, DrawnPairs)


def drawn_origin_of(campaign: Campaign) -> DrawnPairs:
    if not isinstance(origin := campaign.origin, DrawnPairs):
        raise Refused(_("These items were not drawn from an inventory, so there are no others."))
    return origin


def pair_sources_of(campaign: Campaign) -> list[PairSources]:
    origin = drawn_origin_of(campaign)
    inventories, corpora = inventories_of(campaign), sorted(campaign.corpora.all(), key=str)
    gone = [
        *Counter(credit.name for credit in origin.corpora) - Counter(map(str, corpora)),
        *Counter(origin.inventories) - Counter(map(str, inventories)),
    ]
    if gone:
        message = _("This campaign was drawn from “{name}”, which has been deleted.")
        raise Refused(message.format(name=gone[0]))
    return [PairSources(inventory, corpora, origin.recipe) for inventory in inventories]


def _sources_of_item(item: Item) -> PairSources:
    campaign = item.campaign
    return next(
        sources
        for sources in pair_sources_of(campaign)
        if items_from(campaign, sources.inventory).filter(pk=item.pk).exists()
    )


def used_by(campaign: Campaign, accepted: Mapping[Inventory, list[WordToPair]]) -> "UsedInCampaign":
    from annotation.core.pairs.duplicates import Wording
    from annotation.core.pairs.source_filters import Quotas
    from annotation.core.pairs.usage_pool import UsedInCampaign

    used = UsedInCampaign(Quotas(drawn_origin_of(campaign).recipe.quotas))
    for inventory, words in accepted.items():
        respelt = phrase_speller(words, inventory.spellings.key)
        usages = ItemUsage.objects.filter(item__in=items_from(campaign, inventory)).order_by()
        for lemma, collocate, text, corpus, path in usages.values_list(
            "item__lemma", "noun", "text", "corpus", "source"
        ).iterator():
            used.add(respelt(lemma, collocate), Wording(text), source_of(corpus, path))
    return used


def usages_in_others(language: str, campaign: Campaign | None = None) -> QuerySet[ItemUsage]:
    """Those of every other campaign of the language, whatever its task and state."""
    others = Campaign.objects.filter(language=language)
    if campaign:
        others = others.exclude(pk=campaign.pk)
    return ItemUsage.objects.filter(item__campaign__in=others).order_by()


def alternatives_to(usage: ItemUsage) -> "Alternatives":
    """The sentences that could take this one's place, the best first."""
    from annotation.core.pairs.source_filters import Quotas
    from annotation.core.pairs.swapping import Alternatives
    from annotation.core.pairs.usage_pool import UsedInCampaign

    campaign, lemma = usage.item.campaign, usage.item.lemma
    sources = _sources_of_item(usage.item)
    words = words_to_pair(sources.inventory, [lemma])
    respelt = phrase_speller(words, sources.inventory.spellings.key)
    others = ItemUsage.objects.filter(item__campaign=campaign).exclude(pk=usage.pk).order_by()
    phrases = others.filter(item__lemma__in=sources.inventory.lemmas_like(lemma))
    taken = {respelt(*phrase) for phrase in phrases.values_list("item__lemma", "noun")}
    used = UsedInCampaign(Quotas(sources.recipe.quotas), taken)
    if sources.recipe.quotas:
        for corpus, path, count in others.values_list("corpus", "source").annotate(Count("pk")):
            used.quotas.count(source_of(corpus, path), count)
    any_score = msgspec.structs.replace(sources.recipe, min_score=0)  # a person is judging now
    reader = replace(sources, recipe=any_score).reader()
    word = next(iter(words), None)
    is_matched = drawn_origin_of(campaign).is_matched(sources.inventory.name)
    band = _band(usage.item.similarity)
    similarity_with = similarity_after_swap(usage)

    def keeps_it_hard(collocate: str) -> bool:
        return not is_matched or _band(similarity_with(collocate)) == band

    def rivals_of(offered: Collection[str]) -> Iterator[str]:
        yield from others.values_list("text", flat=True)
        if not sources.recipe.reuse_sentences:
            # A request cannot read every campaign, so only these two indexed parts of them.
            elsewhere = usages_in_others(campaign.language, campaign)
            of_word = elsewhere.filter(item__lemma__in=sources.inventory.lemmas_like(lemma))
            same_text = elsewhere.alias(sentence=unspaced("text")).filter(
                sentence__in=[text.replace(" ", "") for text in offered]
            )
            yield from of_word.values_list("text", flat=True)
            yield from same_text.values_list("text", flat=True)

    return Alternatives.find(word, usage.sense, usage.text, reader, used, rivals_of, keeps_it_hard)


def similarity_after_swap(usage: ItemUsage) -> Callable[[str], float | None]:
    """Gives the item's similarity if a collocate took this usage's place, where that is known."""
    sources = _sources_of_item(usage.item)
    space = stored_space(sources.space_corpus, sources.inventory.vectors, sources.inventory.pos)
    other = usage.item.usages.exclude(pk=usage.pk).get()

    def similarity_with(collocate: str) -> float | None:
        if collocate == usage.noun:
            return usage.item.similarity
        return space.similarity_of(collocate, other.noun) if space else None

    return similarity_with


def _band(similarity: float | None) -> int | None:
    return None if similarity is None else band_of(similarity)
