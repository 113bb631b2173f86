"""Plain text, beside the pipeline alone. The difference in CPU time is our overhead."""

from collections.abc import Iterator

from benchmarks import notebook
from benchmarks.inputs import texts
from benchmarks.peers import scripts
from benchmarks.rows import PYTHON, Peer, Row, Trial, counted
from benchmarks.timing import script

TOKENS = 100_000


def measure(trial: Trial) -> Iterator[Row]:
    documents = trial.language.documents(trial.size(TOKENS))
    text = texts.write_file(trial.folder / "text.txt", documents, texts.PROSE)
    for pipeline in trial.taggers:
        ours = script(notebook.tag_corpus, text, trial.folder / pipeline, pipeline).by_cpu()
        theirs = Peer("spaCy", script(scripts.tag, text, pipeline).by_cpu(), like=PYTHON)
        given = counted(ours.result["tokens"], "tokens")
        yield Row(f"`{pipeline}`", given, python=ours, peers=[theirs]).agreeing_on("tokens")
