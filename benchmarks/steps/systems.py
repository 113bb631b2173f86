"""Scoring systems on the release that `releases` made last, and comparing them."""

import json
import random
from collections.abc import Iterator
from pathlib import Path

from benchmarks import notebook
from benchmarks.inputs.datasets import write_json_lines
from benchmarks.installation import Installation
from benchmarks.rows import API, COMMAND, PAGE, Row, Trial, counted
from benchmarks.timing import command, script

REQUESTS = 3


def measure(trial: Trial, site: Installation) -> Iterator[Row]:
    version = site.api.get(f"campaigns/{COMMAND}/releases/")["results"][0]["version"]
    release, folder = f"campaigns/{COMMAND}/releases/{version}/", trial.folder / "scored"
    command("export", COMMAND, folder, "--format", "superglue", "--release", version)
    test = folder / "test.jsonl"
    items = [json.loads(line)["idx"] for line in test.read_bytes().splitlines()]
    files = {name: _write_guesses(folder, name, items) for name in (PAGE, API, COMMAND)}
    size = counted(len(items), "items")
    yield Row(
        "Score predictions",
        size,
        page=site.browser.time_form(f"{release}score/", file=files[PAGE]),
        api=site.api.time("POST", f"{release}score/", {"file": files[API]}),
        command=command("score", COMMAND, files[COMMAND]),
        python=script(notebook.score, test, files[COMMAND]),
    )
    for name, file in files.items():
        site.api.time("POST", f"{release}score/", {"file": file, "system": name})
    results, pair = f"{release}results/", f"?first=system:{PAGE}&second=system:{API}"
    yield Row(
        "The table of three systems",
        size,
        page=site.browser.time_reading([results] * REQUESTS),
        api=site.api.time_reading([results] * REQUESTS),
        command=command("systems", "table", COMMAND),
        python=script(notebook.results_table, test, *files.values()),
    ).agreeing_on("items")
    yield Row(
        "The paired test of two",
        size,
        page=site.browser.time_reading([f"{results}{pair}"] * REQUESTS),
        api=site.api.time_reading([f"{results}comparison/{pair}"] * REQUESTS),
        command=command("systems", "compare", COMMAND, PAGE, API),
    )
    yield Row(
        "Draw a ceiling campaign",
        size,
        page=site.browser.time_form(f"{release}ceiling/", name=f"{PAGE}-ceiling"),
        api=site.api.time("POST", f"{release}ceiling/", {"name": f"{API}-ceiling"}),
        command=command("pairs", "ceiling", f"{COMMAND}-ceiling", "--of", COMMAND),
    )


def _write_guesses(folder: Path, system: str, items: list[int]) -> Path:
    chance = random.Random(system)
    guesses = [{"idx": idx, "label": chance.random() < 0.5} for idx in items]
    return write_json_lines(folder / f"{system}.jsonl", guesses)
