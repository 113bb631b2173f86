from collections.abc import Iterator
from functools import partial
from urllib.parse import quote

from benchmarks import notebook
from benchmarks.inputs.datasets import write_hub
from benchmarks.installation import Installation
from benchmarks.rows import API, COMMAND, PAGE, Row, Trial, counted
from benchmarks.steps.corpora import size_of
from benchmarks.timing import Timing, command, printing_command, script, summary, time_each

SAMPLE = 10
HUB_SENSES = 300
BULK_ACTION = "accept_passing"


def measure(trial: Trial, site: Installation) -> Iterator[Row]:
    made = command("inventory", "create", COMMAND, "--run", f"{COMMAND}-classes")
    size = counted(made.result["adjectives"], "adjectives")
    yield Row(
        "Make an inventory",
        size,
        page=site.browser.time_form("new/inventory/", name=PAGE, run=f"{PAGE}-classes"),
        api=site.api.time("POST", "inventories/", {"name": API, "run": f"{API}-classes"}),
        command=made,
    ).agreeing_on("senses")
    for name in (PAGE, API, COMMAND):
        command("inventory", "create", f"{name}-few", "--run", f"{name}-sparse")
    yield Row(
        "Merge that run into another",
        size,
        page=site.browser.time_form(f"inventories/{PAGE}-few/merge/?run={PAGE}-classes"),
        api=site.api.time("POST", f"inventories/{API}-few/merge/", {"run": f"{API}-classes"}),
        command=command("inventory", "merge", f"{COMMAND}-few", "--run", f"{COMMAND}-classes"),
    )
    yield from _reviewing(site, size)
    expected = site.api.get(f"inventories/{API}/bulk/?action={BULK_ACTION}")["count"]
    confirmed = {"action": BULK_ACTION, "expected": expected}
    yield Row(
        "Apply a rule to all",
        size,
        page=site.browser.time_form(f"inventories/{PAGE}/bulk/?action={BULK_ACTION}"),
        api=site.api.time("POST", f"inventories/{API}/bulk/", confirmed),
    )
    yield from _files(trial, site, size)
    yield from _hub(trial, site)


def _reviewing(site: Installation, size: str) -> Iterator[Row]:
    queries = ["", "page=2", "search=a&order=alphabet", "finding=3.c&state=waiting"] * 3
    yield Row(
        "The review queue",
        size,
        page=site.browser.time_reading(f"inventories/{PAGE}/?{query}" for query in queries),
        api=site.api.time_reading(f"inventories/{API}/adjectives/?{query}" for query in queries),
    )
    # The commonest adjectives have the most senses, nouns and sentences.
    for kind, order in (("an adjective", "alphabet"), ("the commonest", "frequency")):
        shown, called = (_adjectives(site, name, order) for name in (PAGE, API))
        yield Row(
            f"Open {kind}",
            size,
            page=site.browser.time_reading(shown),
            api=site.api.time_reading(called),
        )
        presses = (site.browser.time_keys(path, ["Shift+A"], "#work") for path in shown)
        yield Row(
            f"Edit {kind}",
            size,
            page=summary(seconds for times in presses for seconds in times),
            api=_time_edits(site, called),
        )
    noun = site.api.get(called[0])["entry"]["senses"][0]["nouns"][0]
    yield Row(
        "A sense's sentences",
        size,
        page=site.browser.time_reading(f"{path}lines/?sense=1" for path in shown),
        api=site.api.time_reading([f"{called[0]}lines/?noun={quote(noun)}"] * SAMPLE),
    )
    yield Row(
        "An adjective's graph", size, site.browser.time_reading(f"{path}graph/" for path in shown)
    )


def _adjectives(site: Installation, inventory: str, order: str) -> list[str]:
    path = f"inventories/{inventory}/adjectives/"
    rows = site.api.get(f"{path}?order={order}&state=waiting&page_size={SAMPLE}")["results"]
    return [f"{path}{row['id']}/" for row in rows]


def _time_edits(site: Installation, adjectives: list[str]) -> Timing:
    versions = {path: site.api.get(path)["version"] for path in adjectives}
    edit = {"action": "accept", "sense": 2}
    return time_each(
        partial(site.api.call, "POST", f"{path}edits/", {"version": version, **edit})
        for path, version in versions.items()
    )


def _hub(trial: Trial, site: Installation) -> Iterator[Row]:
    """An adjective with as many candidates as `sparse` gives "nagy"."""
    file = write_hub(trial.folder / "hub.txt", trial.language, HUB_SENSES)
    command("inventory", "import", "hub", file)
    evidence = {"corpora": [API], "vectors": API, "vague_nouns": []}
    site.api.time("PUT", "inventories/hub/evidence/", evidence)
    [path], size = _adjectives(site, "hub", "frequency"), size_of(trial)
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


def _files(trial: Trial, site: Installation, size: str) -> Iterator[Row]:
    for kind in ("json", "xlsx"):
        exported = printing_command("inventory", "export", COMMAND, "--format", kind)
        yield Row(
            f"Export it as {kind.upper()}",
            size,
            page=site.browser.time_download(f"inventories/{PAGE}/export/?as={kind}"),
            api=site.api.time("GET", f"inventories/{API}/export/?as={kind}"),
            command=exported,
        )
        file = trial.folder / f"inventory.{kind}"
        file.write_bytes(exported.result)
        yield Row(
            f"Import the {kind.upper()}",
            size,
            page=site.browser.time_form("new/inventory/file/", name=f"{PAGE}-{kind}", file=file),
            api=site.api.time("POST", "inventories/", {"name": f"{API}-{kind}", "file": file}),
            command=command("inventory", "import", f"{COMMAND}-{kind}", file),
            python=script(notebook.read_inventory, file),
        ).agreeing_on("adjectives")
