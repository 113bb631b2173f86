"""The measure behind rule 3.d: whether a sense's nouns are nearer to each other than to others."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from induction.core.classes.candidates import MIN_NOUNS
from induction.core.review.entries import Sense
from induction.core.review.evidence import Evidence
from induction.core.review.vague import is_vague

OWN_SHARE = 0.5
"""Rule 3.d holds against a sense if at most this share of its nouns are nearest to it."""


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
    """A fit for each sense that has vectors for two nouns, if there are two such senses.

    Each noun's mean cosine to the other nouns of its sense is compared with its mean cosine to the
    nouns of each other sense. Vague nouns are left out.
    """
    import numpy as np

    vectors, vague = evidence.vectors, evidence.vague_nouns
    nouns = {s.id: [n for n in s.nouns if n in vectors and not is_vague(n, vague)] for s in senses}
    nouns = {sense: known for sense, known in nouns.items() if len(known) >= MIN_NOUNS}
    if len(nouns) < 2:
        return []
    ids, sizes = list(nouns), np.array([len(known) for known in nouns.values()])
    rows = np.array([vectors[noun] for known in nouns.values() for noun in known], dtype=float)
    rows /= np.sqrt(np.maximum(np.vecdot(rows, rows), 1e-18))[:, None]
    is_own = np.eye(len(ids), dtype=bool).repeat(sizes, axis=0)
    by_sense = is_own.T / sizes[:, None]
    # A row for each noun and a column for each sense: the mean cosine to that sense's nouns.
    similarity = rows @ (by_sense @ rows).T

    others = sizes.repeat(sizes) - 1
    within = (similarity[is_own] * (others + 1) - 1) / others  # Less its own cosine of 1.
    across = by_sense @ similarity
    np.fill_diagonal(across, -np.inf)
    similarity[is_own] = -np.inf
    is_stray = similarity.max(axis=1) > within
    verdicts = zip(is_stray.tolist(), similarity.argmax(axis=1).tolist(), strict=True)

    fits = []
    for sense, own, to_rivals in zip(ids, by_sense @ within, across.tolist(), strict=True):
        known, closest = nouns[sense], max(to_rivals)
        judged = zip(known, islice(verdicts, len(known)), strict=True)
        strays = {noun: ids[rival] for noun, (stray, rival) in judged if stray}
        rival = ids[to_rivals.index(closest)]
        fits.append(NounFit(sense, len(known), float(own), closest, rival, strays))
    return fits
