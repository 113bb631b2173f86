"""The table of counts on an adjective's page: near-synonyms across, nouns down."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from induction.core.review.entries import Entry, Sense
from induction.core.review.evidence import Evidence, senses_seen_with

NOUNS_PER_GROUP = 10
MAX_NEAR_SYNONYMS = 16


@dataclass(frozen=True, slots=True)
class CountCell:
    """How often one near-synonym occurs with the row's noun."""

    near_synonym: str
    count: int
    kind: str
    """`own` if the near-synonym is in the noun's sense, `cross` if not, empty for a shared noun."""


@dataclass(frozen=True, slots=True)
class NounRow:
    """A noun, with a cell for each near-synonym."""

    noun: str
    is_vague: bool
    cells: list[CountCell]


@dataclass(frozen=True)
class NounGroup:
    """The rows of one sense's nouns, and the number of its nouns that are not shown."""

    sense: Sense | None
    """None for the nouns that several senses share."""
    rows: list[NounRow]
    left_out: int


@dataclass(frozen=True)
class CountTable:
    """The columns of the table, and its groups of rows."""

    near_synonyms: dict[str, list[int]]
    """The adjective, and then each near-synonym with the ids of its senses."""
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
    """A table with a group for each sense, and one for the `others` that several senses share.

    Unless `whole`, it has only the first near-synonyms, and each group's commonest nouns.
    """
    senses_of: dict[str, list[int]] = {entry.adjective: []}
    for sense in senses:
        for near_synonym in sense.near_synonyms:
            if near_synonym != entry.adjective:
                senses_of.setdefault(near_synonym, []).append(sense.id)
    near_synonyms = list(senses_of)[: None if whole else MAX_NEAR_SYNONYMS]

    def group(sense: Sense | None, nouns: Sequence[str]) -> NounGroup:
        shown = list(evidence.ranked_counts(entry.adjective, nouns))[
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

    word_sets = {sense.id: frozenset(sense.near_synonyms) for sense in senses}
    seen_with = senses_seen_with(others, senses, evidence)
    shared = [noun for noun, ids in seen_with.items() if len({word_sets[at] for at in ids}) > 1]
    groups = [*(group(sense, sense.nouns) for sense in senses), group(None, shared)]
    return CountTable(
        {near_synonym: senses_of[near_synonym] for near_synonym in near_synonyms},
        [group for group in groups if group.rows],
        len(senses_of) - len(near_synonyms),
    )
