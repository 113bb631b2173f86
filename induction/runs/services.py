"""Launching runs and sweeps, and storing what they find."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import asdict
from itertools import count
from typing import TYPE_CHECKING, Any

from huwic_base.accounts.models import User
from huwic_base.i18n import gettext_noop
from huwic_base.jobs.kinds import Json, Step
from huwic_base.jobs.models import Job
from huwic_base.jobs.services import enqueue
from huwic_base.words import search_key
from induction.core.classes.candidates import MIN_SENSES, passes_rules
from induction.core.corpus.collocates import ADJECTIVE
from induction.core.corpus.languages import language_named
from induction.core.corpus.parts_of_speech import checked_pos
from induction.core.runs.grids import grid_points
from induction.core.runs.methods.registry import default_method, usable_method
from induction.core.runs.parameters import Parameters
from induction.corpus.models import Corpus
from induction.corpus.services import word_index
from induction.runs.models import Ambiguity, Candidate, Run, StoredSpace, Sweep, SweepPoint
from induction.runs.selectors import stored_space
from induction.vectors.models import Vectors

if TYPE_CHECKING:
    from induction.core.classes.collocate_space import CollocateSpace
    from induction.core.runs.pipeline import Induction


def launch_run(
    *,
    name: str,
    corpus: Corpus,
    vectors: Vectors | None = None,
    pos: str = ADJECTIVE,
    method: str | None = None,
    parameters: Mapping[str, Any],
    user: User | None,
) -> Job:
    """A parameter that is missing or None takes its default. The run appears when it is done."""
    arguments = _job_arguments(Run.free_name(name), corpus, vectors, pos, method, parameters)
    chosen = Parameters.for_corpus(arguments["method"], corpus.tokens, **parameters)
    return enqueue(
        "induce",
        title=gettext_noop("Run “{name}”"),
        subject=arguments["name"],
        user=user,
        uses=[corpus, vectors],
        arguments={**arguments, "parameters": chosen.values()},
    )


def launch_sweep(
    *,
    name: str,
    corpus: Corpus,
    vectors: Vectors | None = None,
    pos: str = ADJECTIVE,
    method: str | None = None,
    parameters: Mapping[str, Sequence[Any]],
    user: User | None,
) -> Job:
    """Try every combination of the parameters' values."""
    arguments = _job_arguments(Sweep.free_name(name), corpus, vectors, pos, method, parameters)
    points = grid_points(arguments["method"], corpus.tokens, parameters)
    return enqueue(
        "sweep",
        title=gettext_noop("Sweep “{name}”"),
        subject=arguments["name"],
        user=user,
        uses=[corpus, vectors],
        arguments={**arguments, "points": [point.values() for point in points]},
    )


def _job_arguments(
    name: str,
    corpus: Corpus,
    vectors: Vectors | None,
    pos: str,
    method: str | None,
    given: Mapping[str, Any],
) -> Json:
    with_vectors, pos = vectors is not None, checked_pos(pos)
    method = method or default_method(given, with_vectors=with_vectors)
    usable_method(method, with_vectors=with_vectors, pos=pos)
    return {
        "name": name,
        "corpus": corpus.pk,
        "vectors": vectors and vectors.pk,
        "pos": pos,
        "method": method,
    }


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


def collocate_space(
    step: Step, corpus: Corpus, vectors: Vectors | None, pos: str = ADJECTIVE
) -> "CollocateSpace":
    """For a job: the stored space, or a new one, which is then stored. Building takes seconds."""
    if space := stored_space(corpus, vectors, pos):
        return space
    from induction.core.classes.space import WordSpace

    index, lookup = word_index(step, corpus, pos), vectors.store.lookup if vectors else None
    space = WordSpace.of(index.counts(), index.language, lookup, step.progress).collocates
    keep_space(step, corpus, vectors, pos, space)
    return space


def keep_space(
    step: Step, corpus: Corpus, vectors: Vectors | None, pos: str, space: "CollocateSpace"
) -> None:
    """Has the step store the space, unless one is stored. Only later steps can open it."""
    if not StoredSpace.objects.filter(corpus=corpus, vectors=vectors, pos=pos).exists():
        folder = step.folder / f"space-{corpus.pk}-{vectors and vectors.pk}-{pos}"
        folder.mkdir()
        space.save(folder)
        key = step.keep(folder, "spaces")
        StoredSpace.objects.create(corpus=corpus, vectors=vectors, pos=pos, folder=key)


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
