"""Releasing a campaign that has all its answers, alone and with another."""

from collections.abc import Iterator
from typing import Any

from benchmarks.installation import Installation
from benchmarks.rows import COMMAND, Row, Trial, counted
from benchmarks.timing import Timing, command

FURTHER_FORMATS = ("jsonl", "wic", "mclwic", "hulu", "durel", "xlsx")
CROWDED = "crowd"
"""The campaign that many annotators answered at once."""


def measure(trial: Trial, site: Installation) -> Iterator[Row]:
    alone = time_releases(trial, site, "Release, balanced and split")
    yield alone
    version = site.api.get(f"campaigns/{COMMAND}/releases/")["results"][0]["version"]
    for name in FURTHER_FORMATS:
        written = command(
            "export", COMMAND, trial.folder / name, "--format", name, "--release", version
        )
        yield Row(f"The same release as `{name}`", alone.given, command=written)
    yield time_releases(trial, site, "Release it together with another", joined=CROWDED)


def time_releases(
    trial: Trial, site: Installation, feature: str, *, joined: str = "", presupposed: bool = False
) -> Row:
    """With a datasheet. Each interface splits afresh with its own seed, so all do the same work."""
    fields: dict[str, Any] = {"resplit": True, "presupposed": presupposed}
    options = ["--format", "superglue", "--resplit", *["--presupposed"] * presupposed]
    if joined:
        fields["with_campaigns"] = [joined]
        options += ["--with", joined]
    form = f"campaigns/{COMMAND}/releases/"
    page = site.browser.time_form(form, formats=["superglue"], seed=1, **fields)
    api = time_release(site, COMMAND, "superglue", seed=2, **fields)
    made = command("export", COMMAND, trial.folder / feature, *options, "--seed", 3)
    return Row(feature, counted(made.result["items"], "items"), page, api, made)


def time_release(site: Installation, campaign: str, file_format: str, **options: Any) -> Timing:
    """Making it and downloading it."""
    releases = f"campaigns/{campaign}/releases/"

    def release() -> Any:
        made = site.api.call("POST", releases, {"formats": [file_format], **options})
        site.api.call("GET", f"{releases}{made['version']}/formats/{file_format}.zip")
        return made

    return site.api.time_steps(release)
