"""What campaigns and releases take from inventories, runs, corpora and vectors."""

from collections.abc import Iterable
from typing import Any

from annotation.campaigns.models import Campaign
from annotation.core.pairs.adjectives import Adjective, Mark, Sense
from annotation.core.pairs.sources import source_mix
from annotation.core.senses import sample
from annotation.core.senses.sample import ADJECTIVE, OTHER_NAMES, Lexeme
from annotation.core.senses.sense_table import SenseLists
from huwic_base.words import word_key
from induction.core.classes.candidates import MIN_SENSES
from induction.core.corpus.usages import Address
from induction.corpus.models import Corpus
from induction.review.models import Inventory
from induction.review.selectors.accepted import accepted_adjectives
from induction.runs.models import Run
from induction.vectors.models import Vectors

_EXAMPLES = 5


def adjectives_of(inventory: Inventory, lemma: str | None = None) -> list[Adjective]:
    adjectives = []
    for accepted in accepted_adjectives(inventory, lemma):
        adjective = Adjective(
            accepted.lemma,
            [Sense(str(s.id), s.near_synonyms, s.nouns, s.gloss) for s in accepted.senses],
            suspended=frozenset(frozenset(map(str, pair)) for pair in accepted.suspended),
            confidences={
                frozenset(map(str, pair)): sure for pair, sure in accepted.confidences.items()
            },
            marks=[
                Mark(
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


def sense_lists_in(inventory: Inventory) -> SenseLists:
    """For a lexical sample: each accepted sense, named after its near-synonyms."""
    lists: SenseLists = {}
    for adjective in adjectives_of(inventory):
        senses = lists[Lexeme(adjective.lemma, ADJECTIVE)] = []
        taken = set(OTHER_NAMES)
        for sense in adjective.senses:
            name = adjective.telling_words(sense)
            if word_key(name) in taken:
                name = f"{name} ({sense.id})"
            taken.add(word_key(name))
            examples = ", ".join(sense.nouns[:_EXAMPLES])
            senses.append(sample.Sense(name, definition=sense.gloss, examples=examples))
    return lists


def credit_of(corpus: Corpus) -> dict[str, str]:
    return {"name": corpus.name, "licence": corpus.licence, "citation": corpus.citation}


def history_of(inventory: Inventory, adjectives: Iterable[Adjective]) -> dict[str, Any]:
    """For the datasheet: the runs behind the inventory, and how many adjectives each step left."""
    runs = Run.objects.filter(pk__in=inventory.adjectives.values("run")).select_related("vectors")
    funnel = [
        (f"Run {run}: {stage}", run.figures[key])
        for run in runs
        for key, stage in (
            ("adjectives", "adjectives"),
            ("ambiguous", "ambiguous"),
            ("after_rules", "after the rules"),
        )
    ]
    polysemous = sum(len(adjective.senses) >= MIN_SENSES for adjective in adjectives)
    return {
        "runs": [
            {
                "name": run.name,
                "parameters": {
                    "method": run.method,
                    "corpus": run.corpus.name,
                    "vectors": run.vectors and run.vectors.name,
                    **run.parameters,
                },
            }
            for run in runs
        ],
        "funnel": [
            *funnel,
            ("Adjectives in the inventory", inventory.adjectives.count()),
            ("Adjectives with two or more accepted senses", polysemous),
        ],
    }


def credited_origin(campaign: Campaign) -> dict[str, Any]:
    """With each corpus's licence and citation as they are now, unless it has been deleted."""
    origin: dict[str, Any] = campaign.origin
    if "file" in origin or "corpora" not in origin:
        return origin
    corpora = Corpus.objects.filter(created_at__lte=campaign.created_at)  # not a later namesake
    current = {corpus.name: credit_of(corpus) for corpus in corpora}
    return origin | {"corpora": [current.get(each["name"], each) for each in origin["corpora"]]}


def vectors_for(campaign: Campaign) -> Vectors | None:
    """Those of the inventory that it was drawn from."""
    inventory = Inventory.objects.filter(name=campaign.origin.get("inventory")).first()
    return inventory.vectors if inventory else None


def sources_in(corpora: Iterable[Corpus]) -> list[dict[str, Any]]:
    return source_mix(
        ((corpus.name, path), sentences)
        for corpus in corpora
        for path, sentences in corpus.index.sources().items()
    )
