"""What other people wait, while the overlap of a large campaign changes."""

import random
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain
from threading import Event

from benchmarks import staging
from benchmarks.api import Api, Busy
from benchmarks.inputs import datasets
from benchmarks.installation import huwic_up, use_home
from benchmarks.rows import Row, Trial, counted
from benchmarks.timing import command, script, summary, time_call

ITEMS, OTHER_ITEMS = 10_000, 2_000
ANNOTATORS = 20
PAUSE_SECONDS = 0.5

Request = Callable[[], object]


def measure(trial: Trial) -> Iterator[Row]:
    use_home(trial.folder / "home")
    with huwic_up() as (server, port):
        tokens = script(staging.add_annotators, ANNOTATORS + 1).result
        *team, outsider = tokens
        _open(trial, "large", trial.size(ITEMS), team)
        _open(trial, "other", OTHER_ITEMS, [outsider])
        script(staging.answer_all, "large")

        connect, size = partial(Api, server, port), counted(trial.size(ITEMS), "items")
        admin = connect(command("user", "token", "admin").result["token"])
        for overlap in (3, 2):
            crowds: dict[str, list[Request]] = {
                "Meanwhile: `/healthz`": [partial(connect("", root="/").call, "GET", "healthz")],
                "Meanwhile: another campaign": [_annotating(connect(tokens[outsider]), "other")],
                "Meanwhile: the same campaign": [
                    _annotating(connect(tokens[name]), "large", may_be_refused=True)
                    for name in team
                ],
            }
            done, given = Event(), f"{size}, to {overlap}"
            with ThreadPoolExecutor(ANNOTATORS + 2) as pool:
                waits = {
                    who: [pool.submit(_time_until, done, each) for each in crowd]
                    for who, crowd in crowds.items()
                }
                try:
                    change = admin.time("PATCH", "campaigns/large/", {"overlap": overlap})
                finally:
                    done.set()
            yield Row("Change the overlap", given, api=change)
            for who, futures in waits.items():
                yield Row(who, given, api=summary(chain(*(each.result() for each in futures))))


def _open(trial: Trial, name: str, items: int, annotators: list[str]) -> None:
    pairs = datasets.pairs(trial.language, items)
    command("pairs", "import", name, datasets.write_json_lines(trial.folder / "pairs.jsonl", pairs))
    named = [f"--annotator={annotator}" for annotator in annotators]
    command("campaign", "open", name, *named, "--overlap", min(len(annotators), 2))


def _annotating(api: Api, campaign: str, *, may_be_refused: bool = False) -> Request:
    """Each call sends one request: for the next item, or with the answer to it."""
    held: list[int] = []

    def send() -> None:
        try:
            if held:
                api.call("PUT", f"assignments/{held.pop()}/answer/", {"label": "same"})
            elif assignment := api.call("POST", f"campaigns/{campaign}/next/"):
                held.append(assignment["id"])
        except Busy:
            if not may_be_refused:
                raise

    return send


def _time_until(done: Event, request: Request) -> list[float]:
    time.sleep(random.uniform(0, PAUSE_SECONDS))  # People do not act in step.
    seconds = [time_call(request).seconds]
    while not done.wait(PAUSE_SECONDS):
        seconds.append(time_call(request).seconds)
    return seconds
