"""The figures by which the paper reports a run (§4.3.1)."""

from collections.abc import Set
from dataclasses import dataclass
from typing import Self

from induction.core.classes.candidates import MIN_SENSES, by_adjective, passes_rules
from induction.core.runs.methods.base import MethodResult


@dataclass(frozen=True)
class RunFigures:
    """How many words, edges and candidates a run has."""

    frequent: int
    """Adjectives that reach min-adj-freq."""
    adjectives: int
    """Those of them that are in the graph: for `dense`, those with a vector; for `classes`, those
    that have enough nouns and are not set aside."""
    isolated: int
    edges: int
    cliques: int
    """Maximal cliques whose adjectives share a noun, candidates or not. For `classes`, the
    different sets of an adjective and its near-synonyms."""
    candidates: int
    ambiguous: int
    after_rules: int

    @classmethod
    def of(cls, found: MethodResult, vague_nouns: Set[str]) -> Self:
        """The figures of what a method found. The vague nouns do not count towards the rules."""
        graph = found.graph
        senses = [[each.nouns for each in own] for own in by_adjective(found.candidates).values()]
        return cls(
            frequent=found.frequent,
            adjectives=len(graph.words),
            isolated=sum(not len(graph.neighbours(node)) for node in range(len(graph.words))),
            edges=graph.edge_count,
            cliques=found.cliques,
            candidates=len(found.candidates),
            ambiguous=sum(len(own) >= MIN_SENSES for own in senses),
            after_rules=sum(passes_rules(own, vague_nouns) for own in senses),
        )
