"""A draft of the best adjectives, nouns and verbs."""

import json
from collections.abc import Iterator
from functools import partial

from benchmarks import notebook, staging
from benchmarks.installation import Installation
from benchmarks.rows import API, COMMAND, PAGE, Row, Trial, counted
from benchmarks.steps.corpora import size_of
from benchmarks.steps.releases import time_releases
from benchmarks.steps.runs import PARTS_OF_SPEECH
from benchmarks.timing import Timing, command, printing_command, script, total

WORDS = 65
"""Of each part of speech."""
BEST = {letter: f"best-{letter}" for letter in PARTS_OF_SPEECH}
ALIKE = {"reuse_sentences": True}
"""So that every interface draws the same items."""


def measure(trial: Trial, site: Installation) -> Iterator[Row]:
    yield make_inventories(COMMAND, trial.size(WORDS))
    drawn, names = draw(COMMAND), list(BEST.values())
    size = counted(drawn.result["items"], "items")
    body = {"name": API, "inventories": names, "corpora": [COMMAND], **ALIKE}
    yield trial.job_row(
        "Draw pairs of all three",
        f"{size}, {size_of(trial)}",
        page=lambda: site.browser.time_form(
            "new/campaign/", name=PAGE, inventory=names, corpora=[COMMAND], **ALIKE
        ),
        api=partial(site.api.time, "POST", "pairs/generate/", body),
        command=drawn,
        python=partial(_draw_in_python, trial),
    ).agreeing_on("items")

    items = f"campaigns/{COMMAND}/items/"
    yield Row(
        "Browse the items",
        size,
        page=site.browser.time_reading(f"{items}?page={n}" for n in range(1, 4)),
        api=site.api.time_reading([items] * 3),
    )
    paths = [f"items/{item['id']}/sentences/1/" for item in site.api.get(items)["results"][::10]]
    yield Row(
        "Other sentences for one",
        size,
        page=site.browser.time_reading(paths[::2]),
        api=site.api.time_reading(paths[1::2]),
    )
    yield _topping_up(trial, site)
    yield time_releases(
        trial, site, "Release the two drafts together", joined=f"{COMMAND}-few", presupposed=True
    )


def make_inventories(inputs: str, words: int) -> Row:
    """Of the runs that `runs.induce` named by their part of speech."""
    options = ["--top", words, "--accept-passing"]
    made = [
        command("inventory", "create", name, "--run", f"{inputs}-{letter}", *options)
        for letter, name in BEST.items()
    ]
    size = counted(sum(each.result["adjectives"] for each in made), "words")
    return Row("Make inventories of the best", size, command=total(made))


def draw(corpus: str) -> Timing:
    """By the command. The campaign gets the corpus's name."""
    inventories = [f"--inventory={name}" for name in BEST.values()]
    return command("pairs", "generate", corpus, *inventories, "--corpus", corpus)


def _draw_in_python(trial: Trial) -> Timing:
    folders, sources = script(staging.corpus_folders, COMMAND).result, []
    for letter, pos in PARTS_OF_SPEECH.items():
        senses = trial.folder / f"{BEST[letter]}.json"
        exported = printing_command("inventory", "export", BEST[letter], "--format", "json")
        senses.write_bytes(exported.result)
        sources.append([pos, folders[pos], str(senses)])
    return script(notebook.draw_pairs, folders["ADJ"], json.dumps(sources))


def _topping_up(trial: Trial, site: Installation) -> Row:
    """Of campaigns with one item for each adjective, which leaves nouns to draw."""

    def few(name: str) -> str:
        sources = ["--inventory", BEST["a"], "--corpus", COMMAND, "--reuse-sentences"]
        command("pairs", "generate", f"{name}-few", *sources, "--per-adjective", 1)
        return f"{name}-few"

    wanted = {"label": "different", **ALIKE}
    added = command("pairs", "top-up", few(COMMAND), "--label", "different", "--reuse-sentences")
    return trial.job_row(
        "Top up",
        counted(added.result["items"], "items"),
        page=lambda: site.browser.time_form(f"campaigns/{few(PAGE)}/items/top-up/", **wanted),
        api=lambda: site.api.time("POST", f"campaigns/{few(API)}/top-ups/", wanted),
        command=added,
    )
