"""`huwic score` and `huwic systems ...`"""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from huwic_base.console import AsJson, aligned, report, report_rows

if TYPE_CHECKING:
    from annotation.releases.models import Release
    from annotation.systems.models import System
    from annotation.systems.selectors.results import ReleaseResults

app = typer.Typer()
systems_commands = typer.Typer(help="Read the results on a release.", no_args_is_help=True)
app.add_typer(systems_commands, name="systems")

Version = Annotated[int | None, typer.Option("--release", show_default="the latest")]
Split = Annotated[str | None, typer.Option(show_default="test")]


_WEAKEST_WORDS = 10


class ResultsFormat(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    LATEX = "latex"
    SVG = "svg"


@app.command()
def score(
    campaign: str,
    predictions: Annotated[
        Path,
        typer.Argument(
            help="JSON or a table with idx and label, T or F on each line, or the samples that "
            "lm-evaluation-harness logged. For a lexical sample, a key."
        ),
    ],
    version: Version = None,
    split: str = "test",
    column: Annotated[str, typer.Option(help="That of the predictions, unless evident.")] = "",
    system: Annotated[str | None, typer.Option(help="Keep them under this name.")] = None,
    replace: Annotated[bool, typer.Option("--replace", help="A system of that name.")] = False,
    as_json: AsJson = False,
) -> None:
    """Measure a system's predictions against a release."""
    from annotation.systems.services import score_file

    result = score_file(
        _release(campaign, version),
        predictions,
        user=None,
        split=split,
        column=column,
        system=system,
        replace=replace,
        is_release_named=version is not None,
    )
    report(result, as_json=as_json, text=_score_text(result))


@systems_commands.command("list")
def list_systems(campaign: str, version: Version = None, as_json: AsJson = False) -> None:
    """List the kept systems, with who kept them and when."""
    from annotation.systems.selectors.systems import systems_of

    rows = [
        {
            "name": system.name,
            "split": system.split,
            "file": system.file,
            "kept_by": system.kept_by and system.kept_by.username,
            "kept_at": system.kept_at.isoformat(timespec="seconds"),
        }
        for system in systems_of(_release(campaign, version))
    ]
    report_rows("systems", rows, as_json=as_json)


@systems_commands.command()
def table(
    campaign: str,
    version: Version = None,
    split: Split = None,
    form: Annotated[ResultsFormat, typer.Option("--format")] = ResultsFormat.TEXT,
    as_json: AsJson = False,
) -> None:
    """Print the results of systems, baselines and the human ceiling, as a table or a plot."""
    from annotation.core.systems.documents import grid_of
    from annotation.core.systems.wording import caption_of

    results = _results(campaign, version, split)
    if as_json or form is ResultsFormat.TEXT:
        figures = results.table()
        text = f"{aligned(grid_of(figures))}\n\n{caption_of(figures)}"
        report(figures, as_json=as_json, text=text)
    else:
        writers = {"markdown": results.markdown, "latex": results.latex, "svg": results.plot}
        typer.echo(writers[form](), nl=False)


@systems_commands.command()
def compare(
    campaign: str,
    first: Annotated[
        str, typer.Argument(help="A system, a baseline's key, or a ceiling campaign.")
    ],
    second: str,
    version: Version = None,
    split: Split = None,
    as_json: AsJson = False,
) -> None:
    """Test the difference between two rows of the table."""
    from annotation.core.systems.wording import comparison_grid, verdict_of

    comparison = _results(campaign, version, split).compare(first, second)
    text = f"{aligned(comparison_grid(comparison))}\n\n{verdict_of(comparison)}"
    report(comparison, as_json=as_json, text=text)


@systems_commands.command("predictions")
def print_predictions(
    campaign: str, system: str, version: Version = None, split: Split = None
) -> None:
    """Print a kept system's predictions, as a file that can be scored again."""
    from annotation.systems.selectors.systems import predictions_file

    _name, text = predictions_file(_system(campaign, version, split, system))
    typer.echo(text, nl=False)


@systems_commands.command()
def delete(
    campaign: str,
    system: str,
    version: Version = None,
    split: Split = None,
    as_json: AsJson = False,
) -> None:
    """Delete a kept system."""
    from annotation.systems.services import delete_system

    kept = _system(campaign, version, split, system)
    delete_system(kept)
    report({"deleted": kept.name}, as_json=as_json, text=f"Deleted {kept}.")


def _release(campaign: str, version: int | None) -> "Release":
    from annotation.campaigns.models import Campaign
    from annotation.releases.selectors.releases import release_of

    return release_of(Campaign.objects.named(campaign), version)


def _results(campaign: str, version: int | None, split: str | None) -> "ReleaseResults":
    from annotation.systems.selectors.results import ReleaseResults

    return ReleaseResults(_release(campaign, version), split, user=None)


def _system(campaign: str, version: int | None, split: str | None, name: str) -> "System":
    from annotation.systems.selectors.scores import split_or_last
    from annotation.systems.selectors.systems import system_named

    release = _release(campaign, version)
    return system_named(release, split_or_last(release, split), name)


def _score_text(result: dict[str, Any]) -> str:
    from annotation.core.campaigns.parts_of_speech import pos_title

    by_pos = result["by_pos"] if len(result["by_pos"]) > 1 else {}
    parts = [
        (f"release {result['release']}, {result['split']}", result),
        ("hard subset", result["hard"]),
        *result["labels"].items(),
        *((pos_title(pos).lower(), row) for pos, row in by_pos.items()),
    ]
    words = [
        (f"{row['lemma']} {row['pos'] if by_pos else ''}", row)
        for row in result["adjectives"][:_WEAKEST_WORDS]
    ]
    text = "\n\nThe weakest words (--json has all):\n".join(
        "\n".join(_line(name, row) for name, row in rows if row["items"]) for rows in (parts, words)
    )
    column = f"the column “{result['column']}” of " if result["column"] else ""
    kept = f" Kept as “{result['system']['name']}”." if "system" in result else ""
    return f"{text}\n\nScored {column}{result['file']}.{kept}"


def _line(name: str, row: dict[str, Any]) -> str:
    low, high = row["interval"]
    return f"{name:<24} {row['accuracy']:>6.1%}  ({low:.1%} to {high:.1%})  of {row['items']:,}"
