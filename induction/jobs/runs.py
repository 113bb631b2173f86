from dataclasses import asdict
from typing import TYPE_CHECKING

from huwic_base.jobs.kinds import JobKind, Json, Outcome, Output, Step
from induction.core.runs.errors import CapReached, NothingToCompare
from induction.core.runs.parameters import Parameters
from induction.jobs.inputs import still_there
from induction.models import Corpus, PointOutcome, Vectors
from induction.models.runs import GRAPH_FILE
from induction.services.runs import store_run, store_sweep

if TYPE_CHECKING:
    from induction.core.corpus.index import CorpusIndex
    from induction.core.vectors.store import VectorStore


class Induce(JobKind):
    name = "induce"

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        from induction.core.runs.pipeline import induce

        parameters = Parameters(step.arguments["method"], **step.arguments["parameters"])
        induction = induce(*_opened(step), parameters, step.progress)
        folder = step.folder / "run"
        folder.mkdir()
        induction.graph.save(folder / GRAPH_FILE)
        corpus, vectors = _inputs(step)
        run = store_run(
            name=step.arguments["name"],
            corpus=corpus,
            vectors=vectors,
            parameters=parameters,
            induction=induction,
            folder=step.keep(folder, "runs"),
        )
        return Outcome({"name": run.name, **run.figures}, ("run-detail", run.name))


class SweepGrid(JobKind):
    name = "sweep"

    def plan(self, step: Step) -> list[Json]:
        return list(step.arguments["points"])

    def work(self, step: Step, part: Json) -> Json:
        from induction.core.runs.pipeline import survey

        parameters = Parameters(step.arguments["method"], **part)
        try:
            figures = survey(*_opened(step), parameters, step.progress)
        except (CapReached, NothingToCompare) as error:
            outcome = PointOutcome.CAPPED if isinstance(error, CapReached) else PointOutcome.EMPTY
            return {"parameters": part, "outcome": outcome, "figures": None, "reason": str(error)}
        return {"parameters": part, "outcome": PointOutcome.DONE, "figures": asdict(figures)}

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        corpus, vectors = _inputs(step)
        points = [output.result for output in outputs]
        sweep = store_sweep(
            name=step.arguments["name"],
            corpus=corpus,
            vectors=vectors,
            method=step.arguments["method"],
            points=points,
        )
        return Outcome({"name": sweep.name, "points": points}, ("sweep-detail", sweep.name))


def _inputs(step: Step) -> tuple[Corpus, Vectors | None]:
    vectors = step.arguments["vectors"]
    corpus = still_there(Corpus, step.arguments["corpus"])
    return corpus, None if vectors is None else still_there(Vectors, vectors)


def _opened(step: Step) -> tuple["CorpusIndex", "VectorStore | None"]:
    corpus, vectors = _inputs(step)
    return corpus.index, None if vectors is None else vectors.store
