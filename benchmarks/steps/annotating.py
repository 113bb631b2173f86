"""Import, the annotation loop and export, beside Label Studio."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

from benchmarks import notebook, staging
from benchmarks.api import Api
from benchmarks.inputs import datasets
from benchmarks.inputs.language import Language
from benchmarks.installation import Installation
from benchmarks.peers import label_studio
from benchmarks.peers.label_studio import Project
from benchmarks.rows import API, COMMAND, PAGE, Peer, Row, Trial, counted
from benchmarks.steps.agreement import ADJUDICATOR
from benchmarks.steps.releases import CROWDED, time_release
from benchmarks.timing import Timing, command, script, summary, time_each

ITEMS = 10_000
TURNS, WARM_UP, PRESSES = 50, 5, 10
CROWD, CROWD_ITEMS = 50, 100
EVERYTHING = {"presupposed": True, "balance": False, "per_adjective": 0}


def measure(trial: Trial, site: Installation) -> Iterator[Row]:
    tokens = script(staging.add_annotators, CROWD).result
    people = {name: Api(site.server, site.port, token) for name, token in tokens.items()}
    with ExitStack() as stack:
        project = None
        if trial.label_studio:
            environment = label_studio.environment_in(trial.folder)
            project = Project(
                stack.enter_context(label_studio.label_studio(trial.label_studio, environment))
            )

        def beside(timed: Callable[[Project], Timing]) -> list[Peer]:
            return [Peer(label_studio.NAME, timed(project), like=API)] if project else []

        yield from _side_by_side(trial, site, people, beside)

    size, (first, second, *_others) = counted(trial.size(ITEMS), "items"), people
    for state, name in (("90% ahead of the partner", first), ("90% of all done", second)):
        script(staging.answer_nine_tenths, API, name)
        yield Row(f"Next and submit, {state}", size, api=time_turns(people[name], API))
    yield _crowd(trial, site, people)


def _side_by_side(
    trial: Trial,
    site: Installation,
    people: dict[str, Api],
    beside: Callable[[Callable[[Project], Timing]], list[Peer]],
) -> Iterator[Row]:
    pairs = datasets.pairs(trial.language, trial.size(ITEMS))
    file = datasets.write_json_lines(trial.folder / "pairs.jsonl", pairs)
    size = counted(len(pairs), "items")
    yield Row(
        "Import pairs",
        size,
        page=site.browser.time_form("new/campaign/import/", name=PAGE, file=file),
        api=site.api.time("POST", "pairs/import/", {"name": API, "file": file}),
        command=command("pairs", "import", COMMAND, file),
        python=script(notebook.read_pairs, file),
        peers=beside(lambda project: project.time_import(pairs)),
    ).agreeing_on("items")

    command("user", "add", ADJUDICATOR, "--role", "linguist")
    team = list(people)[: datasets.ANNOTATORS]
    opening = {"state": "open", "annotators": team, "adjudicators": [ADJUDICATOR]}
    named = [f"--annotator={name}" for name in team]
    yield Row(
        "Open the campaign",
        size,
        page=site.browser.time_form(f"campaigns/{PAGE}/settings/", annotators=team),
        api=site.api.time("PATCH", f"campaigns/{API}/", opening),
        command=command("campaign", "open", COMMAND, *named, "--adjudicator", ADJUDICATOR),
    )

    browser = site.browser_of(team[0])
    people[team[0]] = site.api_of(team[0])  # the browser's new password revoked the token
    yield Row(
        "Next item and submit",
        size,
        page=summary(browser.time_keys(f"campaigns/{PAGE}/annotate/", "1" * PRESSES, "#item")),
        api=time_turns(people[team[0]], API),
        peers=beside(lambda project: _time_repeated(project.api, project.turn)),
    )

    options = ["--presupposed", "--no-balance", "--per-adjective", 0]
    yield Row(
        "Export everything",
        size,
        page=site.browser.time_form(f"campaigns/{PAGE}/releases/", formats=["jsonl"], **EVERYTHING),
        api=time_release(site, API, "jsonl", **EVERYTHING),
        command=command("export", COMMAND, trial.folder / "all", "--format", "jsonl", *options),
        peers=beside(Project.time_export) if trial.scale <= 1 else [],  # or it takes minutes
    )


def _turn(api: Api, campaign: str) -> bool:
    assignment = api.call("POST", f"campaigns/{campaign}/next/")
    if assignment:
        api.call(
            "PUT", f"assignments/{assignment['id']}/answer/", {"label": assignment["labels"][0]}
        )
    return bool(assignment)


def time_turns(api: Api, campaign: str) -> Timing:
    return _time_repeated(api, partial(_turn, api, campaign))


def _time_repeated(api: Api, turn: Callable[[], object]) -> Timing:
    api.hang_up()
    time_each([turn] * WARM_UP)
    return time_each([turn] * TURNS)


def _crowd(trial: Trial, site: Installation, people: dict[str, Api]) -> Row:
    """Fails unless every acknowledged answer is stored, and each item has exactly two."""
    items = trial.size(CROWD_ITEMS)
    pairs = datasets.pairs(Language(trial.language.seed + 1), items)  # It is released with another.
    command(
        "pairs", "import", CROWDED, datasets.write_json_lines(trial.folder / "crowd.jsonl", pairs)
    )
    site.api.time("PATCH", f"campaigns/{CROWDED}/", {"state": "open", "annotators": list(people)})
    timing = site.api.time_steps(partial(_answer_together, list(people.values())))
    stored = script(staging.answers_per_item, CROWDED).result
    if timing.result != 2 * items or stored != {"2": items}:
        raise RuntimeError(f"{timing.result} answers were acknowledged, and {stored} stored.")
    return Row(f"{CROWD} annotators without pause", counted(2 * items, "answers"), api=timing)


def _answer_together(people: Sequence[Api]) -> int:
    def answer_all(api: Api) -> int:
        api.hang_up()
        return sum(iter(partial(_turn, api, CROWDED), False))

    with ThreadPoolExecutor(len(people)) as pool:
        return sum(pool.map(answer_all, people))
