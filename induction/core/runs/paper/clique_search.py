"""The search for maximal cliques whose nodes share a noun (step 2 of `clique_senses.py`).

Sets of nodes and of nouns are Python integers with a bit for each element.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from huwic_base.i18n import gettext as _
from huwic_base.progress import SILENT, Progress
from induction.core.runs.errors import CapReached

STEPS_PER_CLIQUE = 8
MIN_STEP_CAP = 2_000_000
STEPS_PER_REPORT = 512


class Clique(NamedTuple):
    """Nodes that are all joined to each other, and the bit set of the nouns that they share."""

    nodes: tuple[int, ...]
    nouns: int


def find_cliques(
    neighbours: Sequence[int], nouns: Sequence[int], *, cap: int, progress: Progress = SILENT
) -> list[Clique]:
    """The maximal cliques of two or more nodes that have a noun in common.

    This is Bron–Kerbosch with Tomita's pivot, carrying the shared nouns along. A candidate that
    has none of them moves to the excluded set: it can no longer be added, yet it still disproves
    maximality. That cuts off most of the search, but the worst case remains 3^(n/3), hence the cap.

    >>> triangle_with_a_tail = [0b0110, 0b0101, 0b1011, 0b0100]
    >>> find_cliques(triangle_with_a_tail, nouns=[0b01, 0b10, 0b11, 0b10], cap=10)
    [Clique(nodes=(2, 3), nouns=2)]
    """
    step_cap = max(MIN_STEP_CAP, cap * STEPS_PER_CLIQUE)
    cliques: list[Clique] = []
    for step, clique in enumerate(_search(neighbours, nouns), start=1):
        if clique:
            cliques.append(clique)
        if len(cliques) > cap:
            raise CapReached(_("The search stopped at {cap:,} cliques.").format(cap=cap))
        if step > step_cap:
            raise CapReached(_("The search stopped after {cap:,} steps.").format(cap=step_cap))
        if step % STEPS_PER_REPORT == 0:
            progress.advance(STEPS_PER_REPORT)
    return cliques


def bit_set(elements: NDArray[np.integer]) -> int:
    """The integer that has a bit set for each of these numbers.

    >>> bin(bit_set(np.array([0, 3])))
    '0b1001'
    """
    flags = np.zeros(elements.max(initial=0) + 1, dtype=bool)
    flags[elements] = True
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def elements_of(bits: int) -> list[int]:
    """The numbers in a bit set, from the highest down.

    >>> elements_of(0b1001)
    [3, 0]
    """
    elements = []
    while bits:
        elements.append(highest := bits.bit_length() - 1)
        bits ^= 1 << highest
    return elements


_Branch = tuple[tuple[int, ...], int, int, int]
"""The nodes so far, the nouns that they share, the candidates and the excluded."""


def _search(neighbours: Sequence[int], nouns: Sequence[int]) -> Iterator[Clique | None]:
    """Yields once for each step: the clique that the step completed, if any."""
    every_node, every_noun = (1 << len(neighbours)) - 1, -1
    # Branches are made as they are needed: the root has one for nearly every node.
    stack: list[Iterator[_Branch]] = [iter([((), every_noun, every_node, 0)])]
    while stack:
        if (branch := next(stack[-1], None)) is None:
            stack.pop()
            continue
        nodes, shared, candidates, excluded = branch
        maximal = not candidates and not excluded and len(nodes) > 1
        yield Clique(tuple(sorted(nodes)), shared) if maximal else None
        if candidates:
            stack.append(_branches(branch, neighbours, nouns))


def _branches(
    branch: _Branch, neighbours: Sequence[int], nouns: Sequence[int]
) -> Iterator[_Branch]:
    nodes, shared, candidates, excluded = branch
    common_neighbours = candidates | excluded
    for node in elements_of(candidates):
        if not nouns[node] & shared:
            candidates ^= 1 << node
    excluded = common_neighbours ^ candidates
    if not candidates:
        return
    pivot = max(
        elements_of(common_neighbours), key=lambda node: (neighbours[node] & candidates).bit_count()
    )
    for node in elements_of(candidates & ~neighbours[pivot]):
        near = neighbours[node]
        yield (*nodes, node), shared & nouns[node], candidates & near, excluded & near
        candidates ^= 1 << node
        excluded |= 1 << node
