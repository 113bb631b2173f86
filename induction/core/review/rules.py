"""The paper's validation rules (section 4.3.3), each with its evidence in plain words.

Rules advise: nothing here changes an entry.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice

from msgspec import Struct, field

from huwic_base.i18n import gettext as _
from induction.core.classes.candidates import MIN_NOUNS, has_enough_nouns
from induction.core.review.entries import Entry, Sense
from induction.core.review.evidence import Evidence

OWN_SHARE = 0.5
"""Rule 3.d holds against a sense if no more of its nouns than this are nearest to each other."""


class Rule(StrEnum):
    SINGLE_NOUN = "3.a"
    VAGUE_NOUN = "3.b"
    COUNTER_EXAMPLE = "3.c"
    UNSUPPORTED = "3.d"


@dataclass(frozen=True)
class Finding:
    rule: Rule
    sense: int
    against: bool
    """False for evidence that supports the sense."""
    evidence: str


class CrossCombination(Struct, frozen=True):
    """A member of one sense, attested with a noun of a rival sense that lacks that member."""

    near_synonym: str = field(name="member")
    noun: str
    senses: tuple[int, ...]
    rival: int
    counts: dict[str, int]
    """By corpus."""

    @property
    def count(self) -> int:
        return max(self.counts.values())  # Not the sum: corpora may overlap.


@dataclass(frozen=True)
class Assessment:
    findings: list[Finding]
    cross_combinations: list[CrossCombination]
    strays: dict[int, dict[str, int]]
    """For each sense, its nouns that are nearer to another sense's nouns, and that sense."""


def rule_label(rule: Rule) -> str:
    return {
        Rule.SINGLE_NOUN: _("single noun"),
        Rule.VAGUE_NOUN: _("vague noun"),
        Rule.COUNTER_EXAMPLE: _("counter-example"),
        Rule.UNSUPPORTED: _("unsupported"),
    }[rule]


def assess(entry: Entry, compared: Sequence[Sense], evidence: Evidence) -> Assessment:
    """Rules 3.a and 3.b for every live sense, and 3.c and 3.d among the compared ones."""
    cross_combinations = sorted(
        _cross_combinations(compared, evidence), key=lambda combination: -combination.count
    )
    fits = _fits(compared, evidence)
    findings = [
        *(_too_few_nouns(sense, evidence.vague_nouns) for sense in entry.live),
        *_counter_example_findings(entry),
        *(_cross_finding(sense, cross_combinations) for sense in compared),
        *(fit.finding() for fit in fits),
    ]
    strays = {fit.sense: fit.strays for fit in fits}
    return Assessment([finding for finding in findings if finding], cross_combinations, strays)


def rules_against(entry: Entry, compared: Sequence[Sense], evidence: Evidence) -> list[Rule]:
    """Those by which `assess` finds against some sense. It stops at the first counter-example."""
    scarce = (_too_few_nouns(sense, evidence.vague_nouns) for sense in entry.live)
    rules = {finding.rule for finding in scarce if finding}
    if entry.suspended() or any(_cross_combinations(compared, evidence)):
        rules.add(Rule.COUNTER_EXAMPLE)
    if any(fit.is_against for fit in _fits(compared, evidence)):
        rules.add(Rule.UNSUPPORTED)
    return sorted(rules)


def _too_few_nouns(sense: Sense, vague_nouns: frozenset[str]) -> Finding | None:
    if has_enough_nouns(sense.nouns, vague_nouns):
        return None
    if vague := [noun for noun in sense.nouns if noun in vague_nouns]:
        text = _("“{nouns}” goes with any sense, which leaves too few nouns to tell this one by.")
        return Finding(Rule.VAGUE_NOUN, sense.id, True, text.format(nouns=", ".join(vague)))
    text = _("One noun cannot characterise a sense.") if sense.nouns else _("It has no noun yet.")
    return Finding(Rule.SINGLE_NOUN, sense.id, True, text)


def _counter_example_findings(entry: Entry) -> list[Finding]:
    text = _("“{phrase}” suspends its distinction from sense {other}.")
    return [
        Finding(
            Rule.COUNTER_EXAMPLE,
            one.id,
            True,
            text.format(
                phrase=f"{counter_example.near_synonym} {counter_example.noun}", other=other.id
            ),
        )
        for counter_example in entry.counter_examples
        for sense, rival in entry.contradicted_by(
            counter_example.near_synonym, counter_example.noun
        )
        for one, other in ((sense, rival), (rival, sense))
    ]


def _cross_combinations(senses: Sequence[Sense], evidence: Evidence) -> Iterator[CrossCombination]:
    senses_of: dict[str, list[Sense]] = {}
    for sense in senses:
        for near_synonym in sense.near_synonyms:
            senses_of.setdefault(near_synonym, []).append(sense)
    return (
        CrossCombination(near_synonym, noun, ids, rival.id, counts)
        for rival in senses
        for near_synonym, own in senses_of.items()
        if near_synonym not in rival.near_synonyms
        for noun, counts in evidence.attested(near_synonym, rival.nouns).items()
        if (ids := tuple(sense.id for sense in own if noun not in sense.nouns))
    )


def _cross_finding(sense: Sense, cross_combinations: Sequence[CrossCombination]) -> Finding | None:
    own = [combination for combination in cross_combinations if combination.rival == sense.id]
    if not own:
        return None
    text = _(
        "Near-synonyms of other senses occur with {count} of its {total} nouns, as in “{phrase}”."
    ).format(
        count=len({combination.noun for combination in own}),
        total=len(sense.nouns),
        phrase=f"{own[0].near_synonym} {own[0].noun}",
    )
    return Finding(Rule.COUNTER_EXAMPLE, sense.id, True, text)


@dataclass(frozen=True)
class _Fit:
    sense: int
    nouns: int
    within: float
    across: float
    rival: int
    strays: dict[str, int]

    @property
    def own(self) -> int:
        return self.nouns - len(self.strays)

    @property
    def is_against(self) -> bool:
        return self.own / self.nouns <= OWN_SHARE

    def finding(self) -> Finding:
        text = _(
            "{own} of {total} nouns are nearest to their own sense. Similarity: {within:.0%} "
            "within it, {across:.0%} to sense {rival}."
        ).format(
            own=self.own, total=self.nouns, within=self.within, across=self.across, rival=self.rival
        )
        return Finding(Rule.UNSUPPORTED, self.sense, self.is_against, text)


def _fits(senses: Sequence[Sense], evidence: Evidence) -> list[_Fit]:
    """Each noun's mean cosine to its sense's other nouns, against that to each rival's nouns."""
    import numpy as np

    vectors, vague = evidence.vectors, evidence.vague_nouns
    nouns = {s.id: [n for n in s.nouns if n in vectors and n not in vague] for s in senses}
    nouns = {sense: known for sense, known in nouns.items() if len(known) >= MIN_NOUNS}
    if len(nouns) < 2:
        return []
    ids, sizes = list(nouns), np.array([len(known) for known in nouns.values()])
    rows = np.array([vectors[noun] for known in nouns.values() for noun in known], dtype=float)
    rows /= np.sqrt(np.maximum(np.vecdot(rows, rows), 1e-18))[:, None]
    is_own = np.eye(len(ids), dtype=bool).repeat(sizes, axis=0)
    by_sense = is_own.T / sizes[:, None]
    similarity = rows @ (by_sense @ rows).T

    others = sizes.repeat(sizes) - 1
    within = (similarity[is_own] * (others + 1) - 1) / others  # Not with itself.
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
        fits.append(_Fit(sense, len(known), float(own), closest, rival, strays))
    return fits
