import json
from collections.abc import Iterator, Mapping
from pathlib import Path

from benchmarks import notebook
from benchmarks.installation import Installation
from benchmarks.peers import scripts
from benchmarks.rows import API, COMMAND, PAGE, PYTHON, Peer, Row, Trial
from benchmarks.steps.corpora import index_in, size_of
from benchmarks.steps.vectors import store_in
from benchmarks.timing import Timing, command, printing_command, script

Parameters = Mapping[str, float]

_NOUNS = {"min_noun_freq": 10, "min_pair_freq": 1}
METHODS: dict[str, Parameters] = {
    "classes": {},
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
    size, folders = size_of(trial), (index_in(trial), store_in(trial))
    peer = networkx(*folders, METHODS["dense"])
    for method, parameters in METHODS.items():
        form = f"new/run/?{_chosen(method)}"
        body = {"name": f"{API}-{method}", "corpus": API, "vectors": API, "method": method}
        yield Row(
            f"Induce: `{method}`",
            size,
            page=site.browser.time_form(form, name=f"{PAGE}-{method}", vectors=PAGE, **parameters),
            api=site.api.time("POST", "runs/", {**body, "parameters": parameters}),
            command=induce(COMMAND, method, parameters),
            python=script(notebook.induce, *folders, method, json.dumps(parameters)),
            peers=[peer] if method == "dense" else [],
        ).agreeing_on("cliques")
    yield Row(
        "The cliques of `dense`, unranked",
        size,
        python=script(notebook.find_cliques, *folders, json.dumps(METHODS["dense"])),
        peers=[peer._replace(like=PYTHON)],
    ).agreeing_on("cliques")

    typed = {name: ", ".join(map(str, values)) for name, values in SWEPT.items()}
    grid = [f"{name}={','.join(map(str, values))}" for name, values in SWEPT.items()]
    body = {"name": API, "corpus": API, "vectors": API, "method": "dense"}
    yield Row(
        "Sweep six settings",
        size,
        page=site.browser.time_form(
            f"new/sweep/?{_chosen('dense')}", name=PAGE, vectors=PAGE, **typed
        ),
        api=site.api.time("POST", "sweeps/", {**body, "parameters": SWEPT}),
        command=command("sweep", COMMAND, *grid, "--corpus", COMMAND, "--vectors", COMMAND),
    )
    yield Row(
        "Browse a run",
        size,
        page=site.browser.time_reading(f"runs/{PAGE}-classes/?page={n}" for n in range(1, 11)),
        api=site.api.time_reading([f"runs/{API}-classes/candidates/"] * 10),
    )
    yield Row(
        "Compare two runs",
        size,
        page=site.browser.time_reading([f"runs/{PAGE}-classes/comparison/?with={PAGE}-sparse"] * 3),
        api=site.api.time_reading([f"runs/{API}-classes/comparison/{API}-sparse/"] * 3),
        command=command("runs", "compare", f"{COMMAND}-classes", f"{COMMAND}-sparse"),
    )
    yield Row(
        "Export a run",
        size,
        page=site.browser.time_download(f"api/v1/runs/{PAGE}-classes/cliques/"),
        api=site.api.time("GET", f"runs/{API}-classes/cliques/"),
        command=printing_command("cliques", "export", f"{COMMAND}-classes"),
    )


def induce(inputs: str, method: str, parameters: Parameters) -> Timing:
    """By the command, from the corpus and the vectors of that name."""
    options = [f"--{name.replace('_', '-')}={value}" for name, value in parameters.items()]
    named = ["--corpus", inputs, "--vectors", inputs, "--method", method]
    return command("induce", f"{inputs}-{method}", *named, *options)


def networkx(index: Path, store: Path, parameters: Parameters) -> Peer:
    folder = index.parent
    script(notebook.write_graph_inputs, index, store, json.dumps(parameters), folder)
    files = folder / "nouns.json", folder / "nodes.npy"
    return Peer("networkx", script(scripts.cliques, *files, parameters["cutoff"]))


def _chosen(method: str) -> str:
    return f"corpus={PAGE}&method={method}"
