"""Storing what runs and sweeps find."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import asdict
from itertools import count
from typing import TYPE_CHECKING

from huwic_base.jobs.kinds import Json
from huwic_base.words import search_key
from induction.core.classes.candidates import MIN_SENSES, passes_rules
from induction.core.corpus.languages import language_named
from induction.core.runs.parameters import Parameters
from induction.corpus.models import Corpus
from induction.runs.models import Ambiguity, Candidate, Run, Sweep, SweepPoint
from induction.vectors.models import Vectors

if TYPE_CHECKING:
    from induction.core.runs.pipeline import Induction


def store_run(
    *,
    name: str,
    corpus: Corpus,
    vectors: Vectors | None,
    pos: str,
    parameters: Parameters,
    induction: "Induction",
    folder: str,
) -> Run:
    run = Run.create_named(
        name,
        corpus=corpus,
        vectors=vectors,
        pos=pos,
        method=parameters.method,
        parameters=parameters.values(),
        figures=asdict(induction.figures),
        folder=folder,
    )
    rows = _candidate_rows(run, induction, language_named(corpus.language).vague_nouns)
    Candidate.objects.bulk_create(rows, batch_size=2000)
    return run


def _candidate_rows(run: Run, induction: "Induction", vague_nouns: Set[str]) -> Iterator[Candidate]:
    positions = count()
    for rank, scored in enumerate(induction.adjectives, start=1):
        if passes_rules((sense.nouns for sense in scored.senses), vague_nouns):
            standing = Ambiguity.AFTER_RULES
        else:
            standing = Ambiguity.AMBIGUOUS if len(scored.senses) >= MIN_SENSES else Ambiguity.SINGLE
        percentages = (100 * scored.pair_confidence).round().astype("uint8")
        for sense, classes, against_rivals in zip(
            scored.senses, scored.classes, percentages, strict=True
        ):
            class_of = {noun: number for number, nouns in enumerate(classes) for noun in nouns}
            yield Candidate(
                run=run,
                position=next(positions),
                adjective=scored.adjective,
                search_key=search_key(scored.adjective),
                standing=standing,
                rank=rank,
                confidence=scored.confidence,
                pair_percentages=against_rivals.tobytes(),
                members=list(sense.members),
                nouns=list(sense.nouns),
                class_numbers=[class_of[noun] for noun in sense.nouns],
            )


def store_sweep(
    *,
    name: str,
    corpus: Corpus,
    vectors: Vectors | None,
    pos: str,
    method: str,
    points: Sequence[Json],
) -> Sweep:
    sweep = Sweep.create_named(name, corpus=corpus, vectors=vectors, pos=pos, method=method)
    SweepPoint.objects.bulk_create(SweepPoint(sweep=sweep, **point) for point in points)
    return sweep
