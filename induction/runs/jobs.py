from dataclasses import asdict
from typing import TYPE_CHECKING

from huwic_base.jobs.kinds import JobKind, Json, Outcome, Output, Step
from induction.core.corpus.collocates import ADJECTIVE
from induction.core.runs.errors import CapReached, NothingToCompare
from induction.core.runs.methods.registry import method_named
from induction.core.runs.parameters import Parameters
from induction.corpus.models import Corpus
from induction.corpus.services import word_index
from induction.runs.models import GRAPH_FILE, PointOutcome, Run, Sweep
from induction.runs.services.spaces import keep_space
from induction.runs.services.storing import store_run, store_sweep
from induction.vectors.models import Vectors

if TYPE_CHECKING:
    from induction.core.runs.pipeline import Inducer


class Induce(JobKind):
    name = "induce"
    makes = Run

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        parameters = Parameters(step.arguments["method"], **step.arguments["parameters"])
        induction = _inducer(step).induce(parameters)
        folder = step.folder / "run"
        folder.mkdir()
        induction.graph.save(folder / GRAPH_FILE)
        corpus, vectors = _inputs(step)
        keep_space(step, corpus, vectors, _pos(step), induction.collocates)
        run = store_run(
            name=step.arguments["name"],
            corpus=corpus,
            vectors=vectors,
            pos=_pos(step),
            parameters=parameters,
            induction=induction,
            folder=step.keep(folder, "runs"),
        )
        return Outcome({"name": run.name, **run.figures}, ("run-detail", run))


class SweepGrid(JobKind):
    name = "sweep"
    makes = Sweep

    def plan(self, step: Step) -> list[Json]:
        word_index(step, _inputs(step)[0], _pos(step))  # Built once, for all the parts.
        points = step.arguments["points"]
        size = method_named(step.arguments["method"]).points_per_part
        return [{"points": points[at : at + size]} for at in range(0, len(points), size)]

    def work(self, step: Step, part: Json) -> Json:
        inducer, method = _inducer(step), step.arguments["method"]
        return {"points": [_surveyed(inducer, method, point) for point in part["points"]]}

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        corpus, vectors = _inputs(step)
        points = [point for output in outputs for point in output.result["points"]]
        sweep = store_sweep(
            name=step.arguments["name"],
            corpus=corpus,
            vectors=vectors,
            pos=_pos(step),
            method=step.arguments["method"],
            points=points,
        )
        return Outcome({"name": sweep.name, "points": points}, ("sweep-detail", sweep))


def _inputs(step: Step) -> tuple[Corpus, Vectors | None]:
    vectors = step.arguments["vectors"]
    corpus = Corpus.objects.get(pk=step.arguments["corpus"])
    return corpus, None if vectors is None else Vectors.objects.get(pk=vectors)


def _pos(step: Step) -> str:
    return str(step.arguments.get("pos", ADJECTIVE))  # A job may have waited through an upgrade.


def _inducer(step: Step) -> "Inducer":
    from induction.core.runs.pipeline import Inducer

    corpus, vectors = _inputs(step)
    index = word_index(step, corpus, _pos(step))
    return Inducer(index, None if vectors is None else vectors.store, step.progress)


def _surveyed(inducer: "Inducer", method: str, point: Json) -> Json:
    try:
        figures = inducer.survey(Parameters(method, **point))
    except (CapReached, NothingToCompare) as error:
        outcome = PointOutcome.CAPPED if isinstance(error, CapReached) else PointOutcome.EMPTY
        return {"parameters": point, "outcome": outcome, "figures": None, "reason": str(error)}
    return {"parameters": point, "outcome": PointOutcome.DONE, "figures": asdict(figures)}
