"""Times every feature through every interface, on a small input and on one ten times as large."""

import secrets
from collections.abc import Callable, Iterator
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from benchmarks import report
from benchmarks.inputs.language import Language
from benchmarks.parts import bystanders, campaigns, formats, pipeline, real_text, samples, starting
from benchmarks.rows import Row, Trial

SCALES = (1, 10)
PARTS: dict[str, tuple[Callable[[Trial], Iterator[Row]], tuple[int, ...]]] = {
    "starting": (starting.measure, (1,)),
    "formats": (formats.measure, SCALES),
    "pipeline": (pipeline.measure, SCALES),
    "campaigns": (campaigns.measure, SCALES),
    "bystanders": (bystanders.measure, (10,)),
    "samples": (samples.measure, SCALES),
    "real-text": (real_text.measure, (1,)),
}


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
    seed: Annotated[int | None, typer.Option(help="Default: a new one.")] = None,
    scale: Annotated[float | None, typer.Option(help="Only this size; 1 is the small.")] = None,
    update: Annotated[
        Path | None, typer.Option(exists=True, help="Put the tables into this page.")
    ] = None,
) -> None:
    """Rows go to standard error as they are measured, and tables to standard output."""
    if unknown := set(parts or ()) - PARTS.keys():
        raise typer.BadParameter(f"there is no part {min(unknown)}.")
    language = Language(secrets.randbelow(100_000) if seed is None else seed)
    caption = f"{report.machine()}; seed {language.seed}; {date.today()}."
    for name in parts or [name for name in PARTS if data or name != "real-text"]:
        measure, scales = PARTS[name]
        rows = []
        for each in [scale] if scale else scales:
            with TemporaryDirectory(prefix="huwic-benchmark-") as folder:
                trial = Trial(Path(folder), each, language, label_studio, data and data.absolute())
                for row in measure(trial):
                    typer.echo(" | ".join([row.feature, *report.cells_of(row)]), err=True)
                    rows.append(row)
        text = f"{report.table(rows)}\n{caption}\n"
        typer.echo(f"## {name}\n\n{text}")
        if update:
            report.replace_section(update, name, text)


if __name__ == "__main__":
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.command()(main)
    app()
