from pathlib import Path
from typing import TYPE_CHECKING

from huwic_base.jobs.kinds import JobKind, Outcome, Output, Step
from induction.core.vectors.settings import TrainingSettings
from induction.corpus.models import Corpus
from induction.vectors.models import Vectors

if TYPE_CHECKING:
    from induction.core.vectors.store import VectorsResult


class AddVectors(JobKind):
    name = "add-vectors"
    makes = Vectors

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        from induction.core.vectors.importing import import_vectors

        result = import_vectors(
            Path(step.arguments["paths"][0]),
            step.folder / "vectors",
            encoding=step.arguments["encoding"],
            allow_pickle=step.arguments["allow_pickle"],
            progress=step.progress,
        )
        return _stored(step, result)


class TrainVectors(JobKind):
    name = "train-vectors"
    makes = Vectors

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        from induction.core.vectors.text import sentences_of_text
        from induction.core.vectors.training import train_vectors

        arguments = step.arguments
        if "corpus" in arguments:
            sentences = Corpus.objects.get(pk=arguments["corpus"]).index.sentences_of_forms()
        else:
            paths = [Path(path) for path in arguments["paths"]]
            sentences = sentences_of_text(paths, arguments["encoding"], step.progress)
        settings = TrainingSettings(**arguments["settings"])
        result = train_vectors(sentences, step.folder / "vectors", settings, step.progress)
        return _stored(step, result)


def _stored(step: Step, result: "VectorsResult") -> Outcome:
    store = result.store
    figures = {"words": len(store), "dimensions": store.dimensions, "warnings": result.warnings}
    vectors = Vectors.create_named(
        step.arguments["name"],
        source=step.arguments["source"],
        training=step.arguments.get("settings"),
        folder=step.keep(store.folder, "vectors"),
        **figures,
    )
    return Outcome({"name": vectors.name, **figures}, ("vectors-detail", vectors))
