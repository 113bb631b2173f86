"""What a campaign of pairs takes from inventories, runs, corpora and vectors."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

from django.db.models import QuerySet

from annotation.campaigns.models import Campaign, Criterion, Item
from annotation.campaigns.selectors.origins import credit_of
from annotation.core.campaigns.parts_of_speech import pos_title
from annotation.core.campaigns.sources import source_mix
from annotation.core.pairs.origins import DrawnPairs, RunSettings, SenseProvenance
from annotation.core.pairs.recipe import Recipe
from annotation.core.pairs.words import MarkedSentence, SenseToPair, WordToPair
from induction.core.classes.candidates import MIN_SENSES
from induction.core.corpus.spellings import Spellings
from induction.core.corpus.usages import Address
from induction.core.review.acceptance import Acceptance
from induction.core.review.vague import is_vague
from induction.core.runs.methods.registry import may_find_cliques
from induction.corpus.models import Corpus
from induction.review.models import Inventory
from induction.review.selectors.accepted import accepted_adjectives, count_acceptances
from induction.review.selectors.inventories import contributing_runs
from induction.review.selectors.suggestions import uptakes_in
from induction.vectors.models import Vectors


def words_to_pair(inventory: Inventory, lemmas: Collection[str] | None = None) -> list[WordToPair]:
    """Vague nouns are left out: they show no sense, so they give no items."""
    key = inventory.spellings.key
    vague = set(map(key, inventory.vague_nouns))
    words = []
    for accepted in accepted_adjectives(inventory, lemmas):
        word = WordToPair(
            accepted.lemma,
            [
                SenseToPair(
                    str(s.id), s.words, [n for n in s.nouns if not is_vague(key(n), vague)], s.gloss
                )
                for s in accepted.senses
            ],
            suspended=frozenset(frozenset(map(str, pair)) for pair in accepted.suspended),
            confidences={
                frozenset(map(str, pair)): sure for pair, sure in accepted.confidences.items()
            },
            marks=[
                MarkedSentence(
                    mark.corpus,
                    Address(mark.document, mark.number),
                    mark.noun,
                    mark.good,
                    mark.text,
                )
                for mark in accepted.marks
            ],
            method=accepted.method,
            rank=accepted.rank,
        )
        words.append(word)
    return words


def inventories_of(campaign: Campaign) -> list[Inventory]:
    """Those that it was drawn from and that are still there, in the order of the draw."""
    if not isinstance(origin := campaign.origin, DrawnPairs):
        return []
    by_name = {inventory.name: inventory for inventory in campaign.inventories.all()}
    return [by_name[name] for name in origin.inventories if name in by_name]


def words_of_others(campaign: Campaign, inventory: Inventory) -> QuerySet[Any, str]:
    """The lemmas of its part of speech that the campaign took from its other inventories."""
    others = campaign.yields.filter(pos=inventory.pos).exclude(inventory=inventory.name)
    return others.order_by().values_list("lemma", flat=True)


def items_from(campaign: Campaign, inventory: Inventory) -> QuerySet[Item]:
    items = campaign.items.filter(pos=inventory.pos)
    return items.exclude(lemma__in=words_of_others(campaign, inventory))


def vectors_for(campaign: Campaign) -> Vectors | None:
    """The vectors of the first of the campaign's inventories that has any."""
    return next((each.vectors for each in inventories_of(campaign) if each.vectors), None)


def spellings_of(campaign: Campaign) -> list[Spellings]:
    """Those of each inventory that the campaign was drawn from, or else of its language."""
    return [each.spellings for each in inventories_of(campaign)] or [Spellings(campaign.language)]


def spellings_in(campaigns: Sequence[Campaign], pos: str) -> Spellings:
    """Those of their first inventory of this part of speech, or else of their language."""
    inventory = first_inventory_of(campaigns, pos)
    return inventory.spellings if inventory else Spellings(campaigns[0].language)


def criterion_of(words: Sequence[WordToPair]) -> Criterion:
    """The one by which most of their senses were made. A clique rests on substitution."""
    cliques = sum(may_find_cliques(word.method) for word in words)
    return Criterion.SUBSTITUTION if 2 * cliques > len(words) else Criterion.DICTIONARY


def source_shares_in(corpora: Iterable[Corpus]) -> list[dict[str, Any]]:
    return source_mix(
        ((corpus.name, path), sentences)
        for corpus in corpora
        for path, sentences in corpus.index.sources().items()
    )


def new_origin(
    accepted: Mapping[Inventory, list[WordToPair]], corpora: list[Corpus], recipe: Recipe
) -> DrawnPairs:
    """The record that a campaign keeps of its first draw."""
    first, *further = accepted
    runs = {run.name: run for inventory in accepted for run in contributing_runs(inventory)}
    return DrawnPairs(
        corpora=tuple(map(credit_of, corpora)),
        inventory=first.name,
        further_inventories=tuple(inventory.name for inventory in further),
        recipe=recipe,
        runs=tuple(RunSettings(run.name, run.parameters) for run in runs.values()),
        senses=tuple(provenance_of(inventory, words) for inventory, words in accepted.items()),
        funnel=tuple(
            stage
            for inventory, words in accepted.items()
            for stage in _funnel_of(inventory, words, is_named=bool(further))
        ),
    )


def provenance_of(inventory: Inventory, accepted: Sequence[WordToPair]) -> SenseProvenance:
    counts = count_acceptances(inventory)
    return SenseProvenance(
        inventory=inventory.name,
        pos=inventory.pos,
        words=len(accepted),
        methods=tuple(sorted({word.method for word in accepted if word.method})),
        reviewed=counts[Acceptance.REVIEWED],
        by_rule=counts[Acceptance.BY_RULE],
        unchecked=counts[Acceptance.UNCHECKED],
        imported=counts[Acceptance.IMPORTED],
        suggestions=uptakes_in(inventory),
    )


def _funnel_of(
    inventory: Inventory, accepted: Iterable[WordToPair], *, is_named: bool
) -> Iterator[tuple[str, int]]:
    """For the datasheet: how many words each stage of induction and review left."""
    words = pos_title(inventory.pos)
    stages = {
        "adjectives": words.lower(),
        "ambiguous": "ambiguous",
        "after_rules": "after the rules",
    }
    for run in contributing_runs(inventory):
        yield from ((f"Run {run}: {name}", run.figures[key]) for key, name in stages.items())
    place = f"the inventory {inventory}" if is_named else "the inventory"
    yield f"{words} in {place}", inventory.adjectives.count()
    polysemous = sum(len(word.senses) >= MIN_SENSES for word in accepted)
    yield f"{words} with two or more accepted senses", polysemous


def first_inventory_of(campaigns: Sequence[Campaign], pos: str) -> Inventory | None:
    inventories = (each for campaign in campaigns for each in inventories_of(campaign))
    return next((each for each in inventories if each.pos == pos), None)
