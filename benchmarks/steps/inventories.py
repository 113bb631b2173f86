"""Work on a whole inventory of adjectives."""

from collections.abc import Iterator
from functools import partial

from benchmarks import notebook
from benchmarks.installation import Installation
from benchmarks.rows import API, COMMAND, PAGE, Row, Trial, counted
from benchmarks.steps.corpora import size_of
from benchmarks.timing import Timing, command, printing_command, script

RUN = f"{COMMAND}-a"
ADJECTIVES, FEW = 300, 10


def measure(trial: Trial, site: Installation) -> Iterator[Row]:
    top = trial.size(ADJECTIVES)
    made = command("inventory", "create", COMMAND, "--run", RUN, "--top", top)
    size = counted(made.result["adjectives"], "adjectives")
    yield Row(
        "Make an inventory",
        size,
        page=site.browser.time_form("new/inventory/", name=PAGE, run=RUN, top=top),
        api=site.api.time("POST", "inventories/", {"name": API, "run": RUN, "top": top}),
        command=made,
    ).agreeing_on("senses")

    def few(name: str) -> str:
        command("inventory", "create", f"{name}-few", "--run", RUN, "--top", FEW)
        return f"{name}-few"

    yield trial.job_row(
        "Merge a whole run into a small one",
        size_of(trial),
        page=lambda: site.browser.time_form(f"inventories/{few(PAGE)}/merge/?run={RUN}"),
        api=lambda: site.api.time("POST", f"inventories/{few(API)}/merge/", {"run": RUN}),
        command=command("inventory", "merge", few(COMMAND), "--run", RUN),
    )
    yield Row("Apply a rule to all", size, *time_bulk_action(site, PAGE, API, "accept_passing"))
    for kind in ("json", "xlsx"):
        yield from _files(trial, site, size, kind)


def time_bulk_action(
    site: Installation, in_page: str, in_api: str, action: str
) -> tuple[Timing, Timing]:
    bulk = f"inventories/{in_api}/bulk/"
    confirmed = {"action": action, "expected": site.api.get(f"{bulk}?action={action}")["count"]}
    page = site.browser.time_form(f"inventories/{in_page}/bulk/?action={action}")
    return page, site.api.time("POST", bulk, confirmed)


def _files(trial: Trial, site: Installation, size: str, kind: str) -> Iterator[Row]:
    exported = printing_command("inventory", "export", COMMAND, "--format", kind)
    path = f"inventories/{COMMAND}/export/?as={kind}"
    yield trial.job_row(
        f"Export it as {kind.upper()}",
        size,
        page=partial(site.browser.time_download, path),
        api=partial(site.api.time, "GET", path),
        command=exported,
    )
    file = trial.folder / f"inventory.{kind}"
    file.write_bytes(exported.result)
    yield trial.job_row(
        f"Import the {kind.upper()}",
        size,
        page=partial(
            site.browser.time_form, "new/inventory/file/", name=f"{PAGE}-{kind}", file=file
        ),
        api=partial(site.api.time, "POST", "inventories/", {"name": f"{API}-{kind}", "file": file}),
        command=command("inventory", "import", f"{COMMAND}-{kind}", file),
        python=partial(script, notebook.read_inventory, file),
    ).agreeing_on("adjectives")
