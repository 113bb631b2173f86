"""The table of counts on an adjective's page: near-synonyms across, nouns down."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from induction.core.review.entries import Entry, Sense
from induction.core.review.evidence import Evidence, senses_seen_with
from induction.core.review.vague import is_vague

NOUNS_PER_GROUP = 10
MAX_COLUMNS = 16


@dataclass(frozen=True, slots=True)
class CountCell:
    """How often the adjective or a near-synonym occurs with the row's noun."""

    word: str
    count: int
    kind: str
    """`own` if the word is in the noun's sense, `cross` if not, empty for a shared noun."""


@dataclass(frozen=True, slots=True)
class NounRow:
    """A noun, with a cell for each column."""

    noun: str
    is_vague: bool
    cells: list[CountCell]


@dataclass(frozen=True)
class RowGroup:
    """The rows of one sense's nouns, and the number of its nouns that are not shown."""

    sense: Sense | None
    """None for the nouns that several senses share."""
    rows: list[NounRow]
    left_out: int


@dataclass(frozen=True)
class CountTable:
    """The columns of the table, and its groups of rows."""

    words: dict[str, list[int]]
    """The adjective, and then each near-synonym with the ids of its senses."""
    groups: list[RowGroup]
    words_left_out: int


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
        for word in sense.words:
            if word != entry.adjective:
                senses_of.setdefault(word, []).append(sense.id)
    words = list(senses_of)[: None if whole else MAX_COLUMNS]

    def group(sense: Sense | None, nouns: Sequence[str]) -> RowGroup:
        ranked = list(evidence.ranked_counts(entry.adjective, nouns))
        shown = ranked if whole else ranked[:NOUNS_PER_GROUP]
        own = evidence.spellings.by_key(sense.words if sense else ())
        kind_of = {
            word: ("own" if evidence.spellings.key(word) in own else "cross") if sense else ""
            for word in words
        }
        counts = evidence.counts(words, shown)
        rows = [
            NounRow(
                noun,
                is_vague(noun, evidence.vague_nouns),
                [CountCell(word, counts[word, noun], kind_of[word]) for word in words],
            )
            for noun in shown
        ]
        return RowGroup(sense, rows, len(nouns) - len(shown))

    word_sets = {sense.id: frozenset(sense.words) for sense in senses}
    seen_with = senses_seen_with(others, senses, evidence)
    shared = [noun for noun, ids in seen_with.items() if len({word_sets[at] for at in ids}) > 1]
    groups = [*(group(sense, sense.nouns) for sense in senses), group(None, shared)]
    return CountTable(
        {word: senses_of[word] for word in words},
        [group for group in groups if group.rows],
        len(senses_of) - len(words),
    )
