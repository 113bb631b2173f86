"""What commands share: printing results as text or JSON, and running a job in the foreground."""

import json
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from threading import Event, Thread
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from huwic_base.jobs.models import Job
    from huwic_base.jobs.quick import Done

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object instead of text.")]


def report(figures: Mapping[str, Any], *, as_json: bool, text: str | None = None) -> None:
    """Print a command's result: as JSON, as the given text, or as one line a figure."""
    if as_json:
        typer.echo(json.dumps(figures, ensure_ascii=False))
    elif text is not None:
        typer.echo(text)
    else:
        width = max(map(len, figures))
        for name, value in figures.items():
            typer.echo(f"{name.replace('_', ' '):<{width}}  {_readable(value)}")


def _readable(value: Any) -> str:
    """A figure on one line.

    >>> _readable({"NOUN": {"items": 1200, "best_shortcut": 0.55}, "VERB": {"items": 8}})
    'NOUN (items 1,200, best_shortcut 0.550), VERB (items 8)'
    """
    match value:
        case None:
            return "undefined"
        case bool():
            return "yes" if value else "no"
        case int():
            return f"{value:,}"
        case float():
            return f"{value:.3f}"
        case list() | tuple():
            return ", ".join(map(_readable, value))
        case dict() if value and all(isinstance(part, dict) for part in value.values()):
            return ", ".join(f"{name} ({_readable(part)})" for name, part in value.items())
        case dict():
            return ", ".join(f"{name} {_readable(part)}" for name, part in value.items())
    return str(value)


def report_rows(key: str, rows: Sequence[Mapping[str, Any]], *, as_json: bool) -> None:
    """As JSON under `key`, or as a table with a column for each key of the rows."""
    report({key: rows}, as_json=as_json, text=table_of(rows))


def table_of(rows: Sequence[Mapping[str, Any]]) -> str:
    if not rows:
        return "None."
    cells = [["–" if row[name] is None else str(row[name]) for name in rows[0]] for row in rows]
    return aligned([[name.replace("_", " ") for name in rows[0]], *cells])


def aligned(lines: Sequence[Sequence[str]]) -> str:
    """The cells of each line, in columns."""
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


def run_job(start: Callable[[], "Job | Done"]) -> dict[str, Any]:
    """Do the job that `start` enqueues in this process, and give its result."""
    from huwic_base.jobs import foreground
    from huwic_base.jobs.quick import Done

    work = foreground.enqueue_for_command(start)
    if isinstance(work, Done):
        result, log = work.outcome.result, work.log
    else:
        with _progress_bar(work):
            result = foreground.run(work)
        log = work.log_lines()
    for line in log:
        typer.echo(line, err=True)
    return result


@contextmanager
def _progress_bar(job: "Job") -> Iterator[None]:
    if not sys.stderr.isatty():
        yield
        return

    from django.db import connection
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    finished = Event()

    def follow() -> None:
        with Progress(console=Console(stderr=True), transient=True) as bar:
            task = bar.add_task(escape(job.title), total=100)
            while not finished.wait(0.2):
                stage, percent = job.progress()
                bar.update(task, description=escape(stage or job.title), completed=percent or 0)
        connection.close()

    follower = Thread(target=follow, daemon=True)
    follower.start()
    try:
        yield
    finally:
        finished.set()
        follower.join()
