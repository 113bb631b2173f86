"""Releasing a campaign that has all its answers, and using the release."""

import json
from collections.abc import Iterator
from typing import Any

from benchmarks.inputs.datasets import write_json_lines
from benchmarks.installation import Installation
from benchmarks.rows import API, COMMAND, PAGE, Row, Trial, counted
from benchmarks.timing import Timing, command

FURTHER_FORMATS = ("jsonl", "wic", "mclwic", "hulu", "durel", "xlsx")
RELEASES = f"campaigns/{COMMAND}/releases/"


def measure(trial: Trial, site: Installation) -> Iterator[Row]:
    """Each interface has its own seed, or it would be handed the release before."""
    folder = trial.folder / "release"
    page = site.browser.time_form(RELEASES, formats=["superglue"], seed=1)
    api = time_release(site, COMMAND, "superglue", seed=2)
    made = command("export", COMMAND, folder, "--format", "superglue", "--seed", 3)
    size, version = counted(made.result["items"], "items"), made.result["version"]
    yield Row("Release, balanced and split", size, page, api, made)

    for name in FURTHER_FORMATS:
        written = command("export", COMMAND, folder / name, "--format", name, "--release", version)
        yield Row(f"The same release as `{name}`", size, command=written)

    with (folder / "test.jsonl").open("rb") as test:
        guesses = [{"idx": json.loads(line)["idx"], "label": True} for line in test]
    file, release = write_json_lines(folder / "guesses.jsonl", guesses), f"{RELEASES}{version}/"
    yield Row(
        "Score predictions",
        counted(len(guesses), "items"),
        page=site.browser.time_form(f"{release}score/", file=file),
        api=site.api.time("POST", f"{release}score/", {"file": file}),
        command=command("score", COMMAND, file),
    )
    yield Row(
        "Draw a ceiling campaign",
        size,
        page=site.browser.time_form(f"{release}ceiling/", name=f"{PAGE}-ceiling"),
        api=site.api.time("POST", f"{release}ceiling/", {"name": f"{API}-ceiling"}),
        command=command("pairs", "ceiling", f"{COMMAND}-ceiling", "--of", COMMAND),
    )


def time_release(site: Installation, campaign: str, file_format: str, **options: Any) -> Timing:
    """Making it and downloading it."""
    releases = f"campaigns/{campaign}/releases/"

    def release() -> Any:
        made = site.api.call("POST", releases, {"formats": [file_format], **options})
        site.api.call("GET", f"{releases}{made['version']}/formats/{file_format}.zip")
        return made

    return site.api.time_steps(release)
