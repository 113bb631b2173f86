"""What a campaign of pairs takes from inventories, runs, corpora and vectors."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from annotation.campaigns.models import Campaign, Criterion
from annotation.campaigns.selectors.origins import credit_of
from annotation.core.campaigns.sources import source_mix
from annotation.core.pairs.adjectives import AdjectiveToPair, MarkedSentence, SenseToPair
from annotation.core.pairs.origins import DrawnPairs, RunSettings
from annotation.core.pairs.recipe import Recipe
from induction.core.classes.candidates import MIN_SENSES
from induction.core.corpus.spellings import Spellings
from induction.core.corpus.usages import Address
from induction.core.runs.methods.registry import may_find_cliques
from induction.corpus.models import Corpus
from induction.review.models import Inventory, RunRecord
from induction.review.selectors.accepted import accepted_adjectives
from induction.review.selectors.inventories import contributing_runs
from induction.vectors.models import Vectors


def adjectives_of(
    inventory: Inventory, lemmas: Collection[str] | None = None
) -> list[AdjectiveToPair]:
    """Vague nouns are left out: they show no sense, so they give no items."""
    key = inventory.spellings.key
    vague = set(map(key, inventory.vague_nouns))
    adjectives = []
    for accepted in accepted_adjectives(inventory, lemmas):
        adjective = AdjectiveToPair(
            accepted.lemma,
            [
                SenseToPair(
                    str(s.id), s.words, [n for n in s.nouns if key(n) not in vague], s.gloss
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
        adjectives.append(adjective)
    return adjectives


def vectors_for(campaign: Campaign) -> Vectors | None:
    """The vectors of the inventory that the campaign was drawn from, if it has any."""
    return campaign.inventory.vectors if campaign.inventory else None


def spellings_of(campaign: Campaign) -> Spellings:
    """Those of the inventory that the campaign was drawn from, or else of its language."""
    return campaign.inventory.spellings if campaign.inventory else Spellings(campaign.language)


def criterion_of(adjectives: Sequence[AdjectiveToPair]) -> Criterion:
    """The one by which most of their senses were made. A clique rests on substitution."""
    cliques = sum(may_find_cliques(adjective.method) for adjective in adjectives)
    return Criterion.SUBSTITUTION if 2 * cliques > len(adjectives) else Criterion.DICTIONARY


def source_shares_in(corpora: Iterable[Corpus]) -> list[dict[str, Any]]:
    return source_mix(
        ((corpus.name, path), sentences)
        for corpus in corpora
        for path, sentences in corpus.index.sources().items()
    )


def new_origin(
    inventory: Inventory, corpora: list[Corpus], recipe: Recipe, accepted: list[AdjectiveToPair]
) -> DrawnPairs:
    """The record that a campaign keeps of its first draw."""
    runs = contributing_runs(inventory)
    return DrawnPairs(
        corpora=tuple(map(credit_of, corpora)),
        inventory=inventory.name,
        recipe=recipe,
        runs=tuple(RunSettings(run.name, run.parameters) for run in runs),
        funnel=_funnel_of(inventory, runs, accepted),
    )


def _funnel_of(
    inventory: Inventory, runs: Iterable[RunRecord], accepted: Iterable[AdjectiveToPair]
) -> tuple[tuple[str, int], ...]:
    """For the datasheet: how many adjectives each stage of induction and review left."""
    stages = {
        "adjectives": "adjectives",
        "ambiguous": "ambiguous",
        "after_rules": "after the rules",
    }
    polysemous = sum(len(adjective.senses) >= MIN_SENSES for adjective in accepted)
    return (
        *((f"Run {run}: {name}", run.figures[key]) for run in runs for key, name in stages.items()),
        ("Adjectives in the inventory", inventory.adjectives.count()),
        ("Adjectives with two or more accepted senses", polysemous),
    )
