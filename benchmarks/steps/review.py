"""A linguist's work on single words. The commonest have the most senses, nouns and sentences."""

from collections.abc import Iterator
from functools import partial
from typing import Any
from urllib.parse import quote

from benchmarks.inputs.datasets import write_hub
from benchmarks.installation import Installation
from benchmarks.rows import COMMAND, Row, Trial, counted
from benchmarks.steps.corpora import size_of
from benchmarks.steps.pairs import BEST
from benchmarks.timing import command, summary, time_each

SAMPLE = 5
HUB_SENSES = 300
INVENTORIES = {"adjectives": COMMAND, "nouns": BEST["n"], "verbs": BEST["v"]}


def measure(trial: Trial, site: Installation) -> Iterator[Row]:
    inventory, size = f"inventories/{COMMAND}/", size_of(trial)
    queries = ["", "order=frequency", "search=a&order=alphabet", "finding=3.c&state=waiting"] * 2
    yield Row(
        "The review queue",
        counted(site.api.get(inventory)["adjectives"], "adjectives"),
        page=site.browser.time_reading(f"{inventory}?{query}" for query in queries),
        api=site.api.time_reading(f"{inventory}adjectives/?{query}" for query in queries),
    )
    for words, name in INVENTORIES.items():
        yield from _sorting(site, words, _commonest(site, name), size)

    paths = _commonest(site, COMMAND)[:SAMPLE]
    filled = {path: _largest_sense(site.api.get(path)) for path in paths}  # Sorting empties some.
    noun = filled[paths[0]]["nouns"][0]
    yield Row(
        "A sense's sentences",
        size,
        page=site.browser.time_reading(f"{p}lines/?sense={filled[p]['id']}" for p in paths),
        api=site.api.time_reading([f"{paths[0]}lines/?noun={quote(noun)}"] * SAMPLE),
    )
    yield Row("An adjective's graph", size, site.browser.time_reading(f"{p}graph/" for p in paths))
    yield from _hub(trial, site)


def _commonest(site: Installation, inventory: str) -> list[str]:
    path = f"inventories/{inventory}/adjectives/"
    rows = site.api.get(f"{path}?order=frequency&page_size={2 * SAMPLE}")["results"]
    return [f"{path}{row['id']}/" for row in rows]


def _largest_sense(word: dict[str, Any]) -> dict[str, Any]:
    senses: list[dict[str, Any]] = word["entry"]["senses"]
    return max(senses, key=lambda sense: len(sense["nouns"]))


def _sorting(site: Installation, words: str, paths: list[str], size: str) -> Iterator[Row]:
    shown, called = paths[::2], paths[1::2]
    yield Row(
        f"Open the commonest {words}",
        size,
        page=site.browser.time_reading(shown),
        api=site.api.time_reading(called),
    )
    edits = {path: _move_first_class(site.api.get(path)) for path in paths}
    sent = time_each(partial(site.api.call, "POST", f"{p}edits/", edits[p]) for p in called)
    presses = (site.browser.time_keys(path, [f"a {edits[path]['to']}"], "#work") for path in shown)
    pressed = summary(seconds for times in presses for seconds in times)
    yield Row(f"Sort a class: {words}", size, pressed, sent)


def _move_first_class(word: dict[str, Any]) -> dict[str, Any]:
    """The edit that sends it to a sense that does not have it."""
    part = word["evidence"]["sorting"]["parts"][0]
    to = 2 if part["sense"] == 1 else 1
    return {"version": word["version"], "action": "sort", "nouns": part["nouns"], "to": to}


def _hub(trial: Trial, site: Installation) -> Iterator[Row]:
    """An adjective with as many candidates as `sparse` gives "nagy"."""
    file = write_hub(trial.folder / "hub.txt", trial.language, HUB_SENSES)
    command("inventory", "import", "hub", file)
    evidence = {"corpora": [COMMAND], "vectors": COMMAND, "vague_nouns": []}
    site.api.time("PUT", "inventories/hub/evidence/", evidence)
    [path], size = _commonest(site, "hub"), size_of(trial)
    yield Row(
        f"Open a hub of {HUB_SENSES} senses",
        size,
        page=site.browser.time_reading([path] * SAMPLE),
        api=site.api.time_reading([path] * SAMPLE),
    )
    pressed = summary(site.browser.time_keys(path, ["Shift+A"] * SAMPLE, "#work"))
    version = site.api.get(path)["version"]
    edits = (
        {"version": version + n, "action": "accept", "sense": HUB_SENSES - n} for n in range(SAMPLE)
    )
    called = time_each(partial(site.api.call, "POST", f"{path}edits/", edit) for edit in edits)
    yield Row("Edit the hub", size, pressed, called)
