from collections.abc import Iterator
from functools import partial
from pathlib import Path
from urllib.parse import quote

from benchmarks import notebook
from benchmarks.inputs import texts
from benchmarks.installation import Installation
from benchmarks.peers import scripts
from benchmarks.rows import API, COMMAND, PAGE, Peer, Row, Trial, counted
from benchmarks.timing import command, script, summary

WORDS = 100_000
TRAINING_TOKENS = 100_000


def store_in(trial: Trial) -> Path:
    """Of the Python interface."""
    return trial.folder / "vectors"


def measure(trial: Trial, site: Installation) -> Iterator[Row]:
    file = texts.write_vectors(trial.folder / "vectors.bin", trial.language, trial.size(WORDS))
    path, size = site.importable(file), counted(trial.size(WORDS), "words")
    yield Row(
        "Add vectors",
        size,
        page=site.browser.time_form("new/vectors/", name=PAGE, path=path),
        api=site.api.time("POST", "vectors/", {"name": API, "path": path}),
        command=command("vectors", "add", COMMAND, file),
        python=script(notebook.add_vectors, file, store_in(trial)),
        peers=[Peer("gensim", script(scripts.load_vectors, file))],
    ).agreeing_on("words")

    words = trial.language.lemmas["ADJ"].head(5).to_list()
    yield Row(
        "Nearest words",
        size,
        page=site.browser.time_reading(f"vectors/{PAGE}/?word={quote(word)}" for word in words),
        api=site.api.time_reading(f"vectors/{API}/nearest/?word={quote(word)}" for word in words),
        command=command("vectors", "nearest", COMMAND, words[0]),
        python=summary(script(notebook.nearest_words, store_in(trial), *words).result),
    )

    tokens = trial.size(TRAINING_TOKENS)
    text = texts.write_file(
        trial.folder / "text.txt", trial.language.documents(tokens), texts.PLAIN
    )
    path = site.importable(text)
    yield trial.job_row(
        "Train vectors",
        counted(tokens, "tokens"),
        page=partial(site.browser.time_form, "new/training/", name=f"{PAGE}-trained", path=path),
        api=partial(site.api.time, "POST", "trainings/", {"name": f"{API}-trained", "path": path}),
        command=command("vectors", "train", f"{COMMAND}-trained", "--text", text),
        python=partial(script, notebook.train_vectors, text, trial.folder / "trained"),
        peers=[Peer("gensim", script(scripts.train_vectors, text, trial.folder / "gensim.kv"))],
    )
