"""Launching runs and sweeps."""

from collections.abc import Mapping, Sequence
from typing import Any

from huwic_base.accounts.models import User
from huwic_base.i18n import gettext_noop
from huwic_base.jobs.kinds import Json
from huwic_base.jobs.models import Job
from huwic_base.jobs.services import enqueue
from induction.core.corpus.collocates import ADJECTIVE
from induction.core.corpus.parts_of_speech import checked_pos
from induction.core.runs.grids import grid_points
from induction.core.runs.methods.registry import default_method, usable_method
from induction.core.runs.parameters import Parameters
from induction.corpus.models import Corpus
from induction.runs.models import Run, Sweep
from induction.vectors.models import Vectors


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
