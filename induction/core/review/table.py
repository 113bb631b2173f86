"""The members × nouns table of counts."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from induction.core.review.entries import Entry, Sense
from induction.core.review.evidence import Evidence, senses_seen_with

NOUNS_A_GROUP = 10
MAX_MEMBERS = 16


@dataclass(frozen=True, slots=True)
class Cell:
    member: str
    count: int
    kind: str
    """`own` where the member is in the noun's sense, `cross` where it is not, else empty."""


@dataclass(frozen=True, slots=True)
class Line:
    noun: str
    is_vague: bool
    cells: list[Cell]


@dataclass(frozen=True)
class Group:
    sense: Sense | None
    """None for the nouns that several cliques share, which tell no senses apart."""
    lines: list[Line]
    left_out: int


@dataclass(frozen=True)
class Table:
    members: dict[str, list[int]]
    """The adjective first, and the senses that each of the others is in."""
    groups: list[Group]
    members_left_out: int


def count_table(
    entry: Entry,
    senses: Sequence[Sense],
    others: Collection[str],
    evidence: Evidence,
    *,
    whole: bool,
) -> Table:
    """Shared nouns are sought among `others`. Unless `whole`, a group has only its commonest."""
    senses_of: dict[str, list[int]] = {entry.adjective: []}
    for sense in senses:
        for member in sense.members:
            if member != entry.adjective:
                senses_of.setdefault(member, []).append(sense.id)
    members = list(senses_of)[: None if whole else MAX_MEMBERS]

    def group(sense: Sense | None, nouns: Sequence[str]) -> Group:
        shown = list(evidence.counts_of(entry.adjective, nouns))[: None if whole else NOUNS_A_GROUP]
        kinds = {m: ("own" if m in sense.members else "cross") if sense else "" for m in members}
        counts = {member: evidence.counts(member, shown) for member in members}
        lines = [
            Line(
                noun,
                noun in evidence.vague_nouns,
                [Cell(member, counts[member][noun], kinds[member]) for member in members],
            )
            for noun in shown
        ]
        return Group(sense, lines, len(nouns) - len(shown))

    cliques = {sense.id: frozenset(sense.members) for sense in senses}
    seen_with = senses_seen_with(others, senses, evidence)
    shared = [noun for noun, ids in seen_with.items() if len({cliques[at] for at in ids}) > 1]
    groups = [*(group(sense, sense.nouns) for sense in senses), group(None, shared)]
    return Table(
        {member: senses_of[member] for member in members},
        [group for group in groups if group.lines],
        len(senses_of) - len(members),
    )
