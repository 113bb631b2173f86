"""Times every feature, on a small input and on one ten times as large."""

import secrets
import time
from collections.abc import Callable, Iterator
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from benchmarks import manual, report
from benchmarks.inputs.language import Language
from benchmarks.parts import (
    bystanders,
    campaigns,
    formats,
    pipeline,
    real_text,
    samples,
    starting,
    tagging,
)
from benchmarks.rows import Row, Trial

SCALES = (1, 10)
PARTS: dict[str, tuple[Callable[[Trial], Iterator[Row]], tuple[int, ...]]] = {
    "starting": (starting.measure, (1,)),
    "pipeline": (pipeline.measure, SCALES),
    "campaigns": (campaigns.measure, SCALES),
    "formats": (formats.measure, SCALES),
    "samples": (samples.measure, SCALES),
    "bystanders": (bystanders.measure, (10,)),
    "real-text": (real_text.measure, (1,)),
    "tagging": (tagging.measure, SCALES),
}

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command()
def main(
    parts: Annotated[
        list[str] | None, typer.Argument(help=f"Of {', '.join(PARTS)}. Default: all.")
    ] = None,
    label_studio: Annotated[
        Path | None, typer.Option(exists=True, help="Its program, in an environment of its own.")
    ] = None,
    data: Annotated[
        Path | None,
        typer.Option(exists=True, help="For real-text: it holds corpus/ and hu-cbow300.bin."),
    ] = None,
    tagger: Annotated[
        list[str] | None, typer.Option(help="For tagging: an installed pipeline. May be repeated.")
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Default: a new one.")] = None,
    scale: Annotated[float | None, typer.Option(help="Only this size; 1 is the small.")] = None,
    every_interface: Annotated[
        bool, typer.Option("--every-interface", help="Also for every slow job, at both sizes.")
    ] = False,
    update: Annotated[
        bool, typer.Option("--update", help="Write benchmarks/results.md and docs/performance.md.")
    ] = False,
) -> None:
    """Rows go to standard error as they are measured, and tables to standard output.

    After a failure it goes on with the next step, and ends with status 1.
    """
    if unknown := set(parts or ()) - PARTS.keys():
        raise typer.BadParameter(f"there is no part {min(unknown)}.")
    needs = {"real-text": ("--data", data), "tagging": ("--tagger", tagger)}
    lacking = {name: option for name, (option, given) in needs.items() if not given}
    if name := min(lacking.keys() & set(parts or ()), default=""):
        raise typer.BadParameter(f"{name} needs {lacking[name]}.")
    language = Language(secrets.randbelow(100_000) if seed is None else seed)

    def trial_in(folder: Path, size: float) -> Trial:
        return Trial(
            folder,
            size,
            language,
            label_studio,
            data and data.absolute(),
            every_interface,
            tagger or (),
        )

    failures = []
    for name in parts or [name for name in PARTS if name not in lacking]:
        began, (measure, scales) = time.perf_counter(), PARTS[name]
        rows, failed = _measured(measure, (scale,) if scale else scales, trial_in)
        text = report.section(rows, failed, seed=language.seed, day=date.today())
        typer.echo(f"## {name}, in {(time.perf_counter() - began) / 60:.1f} minutes\n\n{text}")
        if update:
            manual.update(name, text)
        failures += failed
    if failures:
        typer.secho(f"FAILED: {'; '.join(failures)}", fg="red", bold=True, err=True)
        raise typer.Exit(1)


def _measured(
    measure: Callable[[Trial], Iterator[Row]],
    scales: tuple[float, ...],
    trial_in: Callable[[Path, float], Trial],
) -> tuple[list[Row], list[str]]:
    """A part's rows, and its steps that failed."""
    rows, failures = [], []
    for scale in scales:
        with TemporaryDirectory(prefix="huwic-benchmark-", ignore_cleanup_errors=True) as folder:
            trial = trial_in(Path(folder), scale)
            for row in trial.attempt(measure):
                typer.echo(" | ".join([row.feature, *report.cells_of(row)]), err=True)
                rows.append(row)
        failures += trial.failures
    return rows, failures


if __name__ == "__main__":
    app()
