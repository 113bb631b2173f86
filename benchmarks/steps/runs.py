import json
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from benchmarks import notebook, staging
from benchmarks.installation import Installation
from benchmarks.peers import scripts
from benchmarks.rows import API, COMMAND, PAGE, PYTHON, Peer, Row, Trial
from benchmarks.steps.corpora import size_of
from benchmarks.steps.vectors import store_in
from benchmarks.timing import Timing, command, printing_command, script

Parameters = Mapping[str, float]

PARTS_OF_SPEECH = {"a": "ADJ", "n": "NOUN", "v": "VERB"}
BY_PART_OF_SPEECH = {"a": "Induce: `classes`", "n": "Induce: nouns", "v": "Induce: verbs"}
"""The rows of the default method. Its runs are named by their letter."""
_NOUNS = {"min_noun_freq": 10, "min_pair_freq": 1}
CLIQUE_METHODS: dict[str, Parameters] = {
    "dense": {"min_adj_freq": 50, "cutoff": 0.7, **_NOUNS},
    "sparse": {"min_adj_freq": 100, "min_context_freq": 5, **_NOUNS},
}
SWEPT: dict[str, list[float]] = {
    "min_adj_freq": [100, 200],
    "cutoff": [0.7, 0.75, 0.8],
    "min_noun_freq": [10],
    "min_pair_freq": [1],
}


def measure(trial: Trial, site: Installation) -> Iterator[Row]:
    size, index = size_of(trial), script(staging.corpus_folders, COMMAND).result["ADJ"]

    def inducing(
        feature: str, run: str, letter: str, method: str, peers: Sequence[Peer] = ()
    ) -> Row:
        pos, parameters = PARTS_OF_SPEECH[letter], CLIQUE_METHODS.get(method, {})
        form = f"new/run/?corpus={PAGE}&method={method}&pos={pos}"
        body = {"name": f"{API}-{run}", "corpus": API, "vectors": API, "method": method, "pos": pos}
        inputs = index, pos, trial.folder / run, store_in(trial)
        return trial.job_row(
            feature,
            size,
            page=lambda: site.browser.time_form(
                form, name=f"{PAGE}-{run}", vectors=PAGE, **parameters
            ),
            api=partial(site.api.time, "POST", "runs/", {**body, "parameters": parameters}),
            command=induce(COMMAND, run, {"pos": letter, "method": method, **parameters}),
            python=partial(script, notebook.induce, *inputs, method, json.dumps(parameters)),
            peers=peers,
            is_variant=pos != "NOUN",
        ).agreeing_on("cliques")

    for letter, feature in BY_PART_OF_SPEECH.items():
        yield inducing(feature, letter, letter, "classes")
    dense = CLIQUE_METHODS["dense"]
    peer = networkx(trial, index, dense)
    yield inducing("Induce: `dense`", "dense", "a", "dense", [peer])
    yield inducing("Induce: `sparse`", "sparse", "a", "sparse")
    yield Row(
        "The cliques of `dense`, unranked",
        size,
        python=script(notebook.find_cliques, index, store_in(trial), json.dumps(dense)),
        peers=[peer._replace(like=PYTHON)],
    ).agreeing_on("cliques")
    yield _sweeping(trial, site)
    yield from _reading(site, size)


def _sweeping(trial: Trial, site: Installation) -> Row:
    typed = {name: ", ".join(map(str, values)) for name, values in SWEPT.items()}
    grid = [f"{name}={','.join(map(str, values))}" for name, values in SWEPT.items()]
    form = f"new/sweep/?corpus={PAGE}&method=dense"
    body = {"name": API, "corpus": API, "vectors": API, "method": "dense", "parameters": SWEPT}
    return trial.job_row(
        "Sweep six settings",
        size_of(trial),
        page=lambda: site.browser.time_form(form, name=PAGE, vectors=PAGE, **typed),
        api=partial(site.api.time, "POST", "sweeps/", body),
        command=command("sweep", COMMAND, *grid, "--corpus", COMMAND, "--vectors", COMMAND),
    )


def _reading(site: Installation, size: str) -> Iterator[Row]:
    run, other = f"{COMMAND}-a", f"{COMMAND}-sparse"
    yield Row(
        "Browse a run",
        size,
        page=site.browser.time_reading(f"runs/{run}/?page={n}" for n in range(1, 6)),
        api=site.api.time_reading([f"runs/{run}/candidates/"] * 5),
    )
    yield Row(
        "Compare two runs",
        size,
        page=site.browser.time_reading([f"runs/{run}/comparison/?with={other}"] * 3),
        api=site.api.time_reading([f"runs/{run}/comparison/{other}/"] * 3),
        command=command("runs", "compare", run, other),
    )
    yield Row(
        "Export a run",
        size,
        page=site.browser.time_download(f"api/v1/runs/{run}/cliques/"),
        api=site.api.time("GET", f"runs/{run}/cliques/"),
        command=printing_command("cliques", "export", run),
    )


def induce(inputs: str, run: str, options: Mapping[str, object]) -> Timing:
    """By the command, from the corpus and the vectors that are named `inputs`."""
    typed = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    return command("induce", f"{inputs}-{run}", "--corpus", inputs, "--vectors", inputs, *typed)


def networkx(trial: Trial, index: Path, parameters: Parameters) -> Peer:
    folder = trial.folder
    script(notebook.write_graph_inputs, index, store_in(trial), json.dumps(parameters), folder)
    files = folder / "nouns.json", folder / "nodes.npy"
    return Peer("networkx", script(scripts.cliques, *files, parameters["cutoff"]))
