"""The paper's validation rules (section 4.3.3), each with its evidence in plain words.

Rules advise: nothing here changes an entry.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import permutations

from msgspec import Struct, field

from huwic_base.i18n import gettext as _
from induction.core.classes.candidates import has_enough_nouns
from induction.core.corpus.collocates import ADJECTIVE, briefly
from induction.core.corpus.wording import worded
from induction.core.review.entries import Entry, Sense
from induction.core.review.evidence import Evidence
from induction.core.review.noun_fit import NounFit, noun_fits
from induction.core.review.vague import in_relations_of

RULES_VERSION = 2
"""Raise it when a word's findings, word class or state would come out otherwise than stored."""


class Rule(StrEnum):
    """A validation rule. Its value is its number in the paper."""

    SINGLE_NOUN = "3.a"
    VAGUE_NOUN = "3.b"
    COUNTER_EXAMPLE = "3.c"
    UNSUPPORTED = "3.d"


@dataclass(frozen=True)
class Finding:
    """What one rule says of one sense, with its evidence as a sentence."""

    rule: Rule
    sense: int
    against: bool
    """False for evidence that supports the sense."""
    evidence: str


class CrossCombination(Struct, frozen=True):
    """A near-synonym of `senses`, found in a corpus with a noun of `rival`, which lacks it."""

    near_synonym: str = field(name="member")
    noun: str
    senses: tuple[int, ...]
    rival: int
    counts: dict[str, int]
    """By corpus."""

    @property
    def count(self) -> int:
        """The highest count in any corpus. Corpora may overlap, so they are not summed."""
        return max(self.counts.values())


@dataclass(frozen=True)
class Assessment:
    """All that the rules found in an entry."""

    findings: list[Finding]
    cross_combinations: list[CrossCombination]
    strays: dict[int, dict[str, int]]
    """`NounFit.strays`, by sense id."""


def rule_labels(pos: str = ADJECTIVE) -> dict[str, str]:
    """Each rule's short name in the reader's language, and then its number, by the number."""
    names = {
        Rule.SINGLE_NOUN: worded("single noun", pos),
        Rule.VAGUE_NOUN: worded("vague noun", pos),
        Rule.COUNTER_EXAMPLE: _("counter-example"),
        Rule.UNSUPPORTED: _("unsupported"),
    }
    return {rule: f"{name} ({rule})" for rule, name in names.items()}


def assess(
    entry: Entry, shown: Sequence[Sense], evidence: Evidence, *, are_cliques: bool = True
) -> Assessment:
    """Applies the rules to the live senses, each of which is compared with all the others.

    A hub has very many cross combinations, so only those with nouns of the `shown` senses are
    sought. They count against cliques alone. Nearly every broader sense has some.
    """
    cross_combinations = sorted(
        _cross_combinations(entry, shown, evidence), key=lambda combination: -combination.count
    )
    fits = noun_fits(entry.live, evidence)
    findings = [
        *(_too_few_nouns(sense, evidence) for sense in entry.live),
        *_counter_example_findings(entry),
        *(
            _cross_finding(sense, cross_combinations, evidence.pos)
            for sense in shown
            if are_cliques
        ),
        *(_fit_finding(fit, evidence.pos) for fit in fits),
    ]
    strays = {fit.sense: fit.strays for fit in fits}
    return Assessment([finding for finding in findings if finding], cross_combinations, strays)


def rules_against(entry: Entry, evidence: Evidence, *, are_cliques: bool = True) -> list[Rule]:
    """The rules by which `assess` would find against some sense, without the cost of its texts."""
    scarce = (_too_few_nouns(sense, evidence) for sense in entry.live)
    rules = {finding.rule for finding in scarce if finding}
    # Rival by rival, so that the search ends with the first that has a cross combination.
    by_rival = (_cross_combinations(entry, [rival], evidence) for rival in entry.live)
    if entry.suspended() or (are_cliques and any(by_rival)):
        rules.add(Rule.COUNTER_EXAMPLE)
    if any(fit.is_against for fit in noun_fits(entry.live, evidence)):
        rules.add(Rule.UNSUPPORTED)
    return sorted(rules)


def rules_against_all(findings: Sequence[Finding], shown: Sequence[Sense]) -> list[Rule]:
    """The comparing rules that find against all of several senses, and so tell none apart."""
    found = {(finding.rule, finding.sense) for finding in findings if finding.against}
    return [
        rule
        for rule in (Rule.COUNTER_EXAMPLE, Rule.UNSUPPORTED)
        if len(shown) > 1 and all((rule, sense.id) in found for sense in shown)
    ]


def _too_few_nouns(sense: Sense, evidence: Evidence) -> Finding | None:
    key, pos = evidence.spellings.key, evidence.pos
    vague_nouns = in_relations_of(sense.nouns, evidence.vague_nouns)
    if has_enough_nouns(sense.nouns, vague_nouns, key):
        return None
    vague_keys = set(map(key, vague_nouns))
    if vague := [noun for noun in sense.nouns if key(noun) in vague_keys]:
        text = worded(
            "“{nouns}” goes with any sense, which leaves too few nouns to tell this one by.", pos
        )
        return Finding(Rule.VAGUE_NOUN, sense.id, True, text.format(nouns=briefly(*vague)))
    text = (
        worded("One noun cannot characterise a sense.", pos)
        if sense.nouns
        else worded("It has no noun yet.", pos)
    )
    return Finding(Rule.SINGLE_NOUN, sense.id, True, text)


def _counter_example_findings(entry: Entry) -> Iterator[Finding]:
    text = _("“{phrase}” suspends its distinction from sense {other}.")
    for each in entry.counter_examples:
        phrase = f"{each.near_synonym} {briefly(each.noun)}"
        for pair in entry.contradicted_by(each.near_synonym, each.noun):
            for sense, other in permutations(pair):
                evidence = text.format(phrase=phrase, other=other.id)
                yield Finding(Rule.COUNTER_EXAMPLE, sense.id, True, evidence)


def _cross_combinations(
    entry: Entry, rivals: Sequence[Sense], evidence: Evidence
) -> list[CrossCombination]:
    senses_of: dict[str, list[Sense]] = {}
    for sense in entry.live:
        for near_synonym in sense.words:
            senses_of.setdefault(near_synonym, []).append(sense)
    attested = evidence.attested(senses_of, [noun for rival in rivals for noun in rival.nouns])
    key, keys = evidence.spellings.key, cache(evidence.spellings.by_key)
    return [
        CrossCombination(near_synonym, noun, ids, rival.id, counts)
        for rival in rivals
        for near_synonym, own in senses_of.items()
        if key(near_synonym) not in keys(rival.words)
        for noun in rival.nouns
        if (counts := attested.get((near_synonym, noun)))
        and (ids := tuple(sense.id for sense in own if key(noun) not in keys(sense.nouns)))
    ]


def _cross_finding(
    sense: Sense, cross_combinations: Sequence[CrossCombination], pos: str
) -> Finding | None:
    own = [combination for combination in cross_combinations if combination.rival == sense.id]
    if not own:
        return None
    text = worded(
        "Near-synonyms of other senses occur with {count} of its {total} nouns, as in “{phrase}”.",
        pos,
    ).format(
        count=len({combination.noun for combination in own}),
        total=len(sense.nouns),
        phrase=f"{own[0].near_synonym} {briefly(own[0].noun)}",
    )
    return Finding(Rule.COUNTER_EXAMPLE, sense.id, True, text)


def _fit_finding(fit: NounFit, pos: str) -> Finding:
    text = worded(
        "{own} of {total} nouns are nearest to their own sense. Similarity: {within:.0%} "
        "within it, {across:.0%} to sense {rival}.",
        pos,
    ).format(own=fit.own, total=fit.nouns, within=fit.within, across=fit.across, rival=fit.rival)
    return Finding(Rule.UNSUPPORTED, fit.sense, fit.is_against, text)
