"""The members × nouns table of counts."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from induction.core.review.entries import Entry, Sense
from induction.core.review.evidence import Evidence, senses_seen_with

NOUNS_PER_GROUP = 10
MAX_NEAR_SYNONYMS = 16


@dataclass(frozen=True, slots=True)
class CountCell:
    near_synonym: str
    count: int
    kind: str
    """`own` where the member is in the noun's sense, `cross` where it is not, else empty."""


@dataclass(frozen=True, slots=True)
class NounRow:
    noun: str
    is_vague: bool
    cells: list[CountCell]


@dataclass(frozen=True)
class NounGroup:
    sense: Sense | None
    """None for the nouns that several cliques share, which tell no senses apart."""
    rows: list[NounRow]
    left_out: int


@dataclass(frozen=True)
class CountTable:
    near_synonyms: dict[str, list[int]]
    """The adjective first, and the senses that each of the others is in."""
    groups: list[NounGroup]
    near_synonyms_left_out: int


def count_table(
    entry: Entry,
    senses: Sequence[Sense],
    others: Collection[str],
    evidence: Evidence,
    *,
    whole: bool,
) -> CountTable:
    """Shared nouns are sought among `others`. Unless `whole`, a group has only its commonest."""
    senses_of: dict[str, list[int]] = {entry.adjective: []}
    for sense in senses:
        for near_synonym in sense.near_synonyms:
            if near_synonym != entry.adjective:
                senses_of.setdefault(near_synonym, []).append(sense.id)
    near_synonyms = list(senses_of)[: None if whole else MAX_NEAR_SYNONYMS]

    def group(sense: Sense | None, nouns: Sequence[str]) -> NounGroup:
        shown = list(evidence.counts_of(entry.adjective, nouns))[
            : None if whole else NOUNS_PER_GROUP
        ]
        kind_of = {
            m: ("own" if m in sense.near_synonyms else "cross") if sense else ""
            for m in near_synonyms
        }
        counts = {
            near_synonym: evidence.counts(near_synonym, shown) for near_synonym in near_synonyms
        }
        rows = [
            NounRow(
                noun,
                noun in evidence.vague_nouns,
                [
                    CountCell(near_synonym, counts[near_synonym][noun], kind_of[near_synonym])
                    for near_synonym in near_synonyms
                ],
            )
            for noun in shown
        ]
        return NounGroup(sense, rows, len(nouns) - len(shown))

    cliques = {sense.id: frozenset(sense.near_synonyms) for sense in senses}
    seen_with = senses_seen_with(others, senses, evidence)
    shared = [noun for noun, ids in seen_with.items() if len({cliques[at] for at in ids}) > 1]
    groups = [*(group(sense, sense.nouns) for sense in senses), group(None, shared)]
    return CountTable(
        {near_synonym: senses_of[near_synonym] for near_synonym in near_synonyms},
        [group for group in groups if group.rows],
        len(senses_of) - len(near_synonyms),
    )
