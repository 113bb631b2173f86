"""Each interface has its own inventory and models, since no question is asked twice."""

from collections.abc import Iterator
from typing import Any

from benchmarks.installation import Installation
from benchmarks.model_server import write_replies
from benchmarks.rows import API, COMMAND, PAGE, Row, Trial, counted
from benchmarks.steps.inventories import time_bulk_action
from benchmarks.timing import Timing, command, total

WORDS = 10
START = "inventories/{}-asked/suggestions/"


def measure(trial: Trial, site: Installation) -> Iterator[Row]:
    words = trial.size(WORDS)
    for name in (PAGE, API, COMMAND):
        command("inventory", "create", f"{name}-asked", "--run", f"{COMMAND}-a", "--top", words)
    size = counted(words, "words")
    yield from _by_file(trial, site, size)

    def ask() -> Any:
        return site.api.call("POST", f"{_prepare(site, 'served')}send/")

    prepared = site.browser.time_form(START.format(PAGE), model=f"{PAGE}-served")
    yield Row(
        "Suggestions: ask a server",
        size,
        page=total([prepared, site.browser.time_form(site.browser.address)]),
        api=site.api.time_steps(ask),
        command=_suggest("served"),
    ).agreeing_on("words", "answered")

    page, api = time_bulk_action(site, f"{PAGE}-asked", f"{API}-asked", "accept_suggestions")
    accepted = _suggest("served", "--accept")
    if not accepted.result["accepted"]:
        raise RuntimeError(f"No suggestion was accepted: {accepted.result}")
    yield Row("Suggestions: accept all", size, page, api, accepted)


def _by_file(trial: Trial, site: Installation, size: str) -> Iterator[Row]:
    prepared = site.browser.time_form(START.format(PAGE), model=f"{PAGE}-batch")
    page, file = site.browser.address, trial.folder / "requests.jsonl"
    downloaded = site.browser.time_download(f"{page}requests/")
    called = site.api.time_steps(
        lambda: site.api.call("GET", f"{_prepare(site, 'batch')}requests/")
    )
    written = _suggest("batch", "--requests", file)
    yield Row(
        "Suggestions: write the requests", size, total([prepared, downloaded]), called, written
    )

    requests = {
        PAGE: downloaded.result.read_bytes(),
        API: called.result,
        COMMAND: file.read_bytes(),
    }
    replies = {
        name: write_replies(trial.folder / f"{name}-replies.jsonl", own)
        for name, own in requests.items()
    }
    yield Row(
        "Suggestions: read the replies",
        size,
        page=site.browser.time_form(page, "form:has([name=file]) button", file=replies[PAGE]),
        api=site.api.time("POST", f"{START.format(API)}replies/", {"file": replies[API]}),
        command=_suggest("batch", "--replies", replies[COMMAND]),
    ).agreeing_on("words", "answered")


def _prepare(site: Installation, model: str) -> str:
    """Through the API. Gives the round's path."""
    start = START.format(API)
    return f"{start}{site.api.call('POST', start, {'model': f'{API}-{model}'})['round']}/"


def _suggest(model: str, *options: object) -> Timing:
    named = [f"{COMMAND}-asked", "--model", f"{COMMAND}-{model}"]
    return command("inventory", "suggest", *named, "--yes", *options)
