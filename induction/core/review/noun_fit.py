"""The measure behind rule 3.d: whether a sense's nouns are nearer to each other than to others."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from induction.core.classes.candidates import MIN_NOUNS, MIN_SENSES
from induction.core.corpus.collocates import split_relation
from induction.core.review.entries import Sense
from induction.core.review.evidence import Evidence
from induction.core.review.vague import is_vague

if TYPE_CHECKING:
    from numpy.typing import NDArray

OWN_SHARE = 0.5
"""Rule 3.d holds against a sense if at most this share of its nouns are nearest to it."""
MAX_COMPARED_SENSES = 500
"""Of a word with more, the largest are compared, since memory grows with nouns times senses."""


@dataclass(frozen=True)
class NounFit:
    """How well one sense's nouns belong together."""

    sense: int
    nouns: int
    """How many of them were compared."""
    within: float
    """Their mean cosine to each other."""
    across: float
    """Their mean cosine to the nouns of `rival`, the nearest other sense."""
    rival: int
    strays: dict[str, int]
    """The nouns that are nearer to another sense, each with that sense's id."""

    @property
    def own(self) -> int:
        """The number of nouns that are nearest to their own sense."""
        return self.nouns - len(self.strays)

    @property
    def is_against(self) -> bool:
        """Whether rule 3.d holds against the sense."""
        return self.own / self.nouns <= OWN_SHARE


def noun_fits(senses: Sequence[Sense], evidence: Evidence) -> list[NounFit]:
    """A fit for each sense that has two nouns to compare, and a rival to compare them with.

    Each noun's mean cosine to the other nouns of its sense is compared with its mean cosine to the
    nouns of each other sense. Only collocates of one relation are compared: a verb's subjects are
    unlike its objects in any sense.
    """
    import numpy as np

    from induction.core.vectors.store import unit_rows

    nouns = {sense.id: known for sense in senses if (known := _comparable(sense, evidence))}
    if len(nouns) < MIN_SENSES:
        return []
    for smallest in sorted(nouns, key=lambda sense: -len(nouns[sense]))[MAX_COMPARED_SENSES:]:
        del nouns[smallest]
    ids, flat = list(nouns), [noun for known in nouns.values() for noun in known]
    rows = unit_rows(np.array([evidence.vectors[noun] for noun in flat], dtype=float))
    relations = np.array([split_relation(noun)[0] for noun in flat])
    sizes = list(map(len, nouns.values()))
    starts = np.cumsum([0, *sizes[:-1]])
    own = np.arange(len(flat)), np.arange(len(ids)).repeat(sizes)

    def by_sense(of_nouns: "NDArray[np.float64]") -> "NDArray[np.float64]":
        return np.array([part.sum(axis=0) for part in np.split(of_nouns, starts[1:])])

    # A row for each noun and a column for each sense: the cosines to its nouns, and their number.
    sums, counts = np.zeros((2, len(flat), len(ids)))
    for relation in np.unique(relations):
        has_it = relations == relation
        sums[has_it] = rows[has_it] @ by_sense(rows * has_it[:, None]).T
        counts[has_it] = np.add.reduceat(has_it, starts)
    sums[own] -= 1  # Each noun's cosine to itself.
    counts[own] -= 1

    def means(total: "NDArray[np.float64]", count: "NDArray[np.float64]") -> "NDArray[np.float64]":
        return np.where(count > 0, total / count.clip(min=1), -np.inf)

    to_rivals, of_senses = means(sums, counts), means(by_sense(sums), by_sense(counts))
    within = of_senses.diagonal().tolist()
    np.fill_diagonal(of_senses, -np.inf)
    to_own, to_rivals[own] = to_rivals[own], -np.inf
    is_stray = to_rivals.max(axis=1) > to_own

    fits = []
    for at, (sense, across) in enumerate(zip(ids, of_senses, strict=True)):
        if np.isfinite(closest := float(across.max())):
            places = np.flatnonzero(is_stray & (own[1] == at)).tolist()
            strays = {flat[place]: ids[to_rivals[place].argmax()] for place in places}
            rival = ids[across.argmax()]
            fits.append(NounFit(sense, len(nouns[sense]), within[at], closest, rival, strays))
    return fits


def _comparable(sense: Sense, evidence: Evidence) -> list[str]:
    """Its nouns that have a vector, are not vague, and share their relation with another such."""
    vectors, vague = evidence.vectors, evidence.vague_nouns
    known = [noun for noun in sense.nouns if noun in vectors and not is_vague(noun, vague)]
    sizes = Counter(split_relation(noun)[0] for noun in known)
    return [noun for noun in known if sizes[split_relation(noun)[0]] >= MIN_NOUNS]
