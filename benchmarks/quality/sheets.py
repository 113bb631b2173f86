"""The sheets that a blind judge labels, and the figures that come of them."""

import csv
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

import typer

from annotation.core.releases.accuracy import accuracy_of
from huwic_base.errors import BadFile, HuwicError
from huwic_base.files.tables import Row, TableFile


def write_sheet(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """The rows are numbered in a first column, `id`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter="\t", lineterminator="\n")
        writer.writerow(["id", *header])
        writer.writerows([number, *row] for number, row in enumerate(rows, 1))


def read_sheet(path: Path, *columns: str) -> Iterable[Row]:
    return TableFile(path.read_bytes(), path.name).rows(columns)


def labelled(
    sheet: Path, allowed: Collection[str], key: Iterable[Row]
) -> Iterable[tuple[Row, str]]:
    """Each row of the key, with the label that the judge gave it."""
    labels: dict[str, str] = {}
    for row in read_sheet(sheet, "id", "label"):
        label = row["label"].lower()
        if label not in allowed:
            raise row.error(f"the label is “{label}”, not one of {', '.join(allowed)}.")
        if labels.setdefault(row["id"], label) != label:
            raise row.error(f"id {row['id']} has another label above.")
    for row in key:
        if row["id"] not in labels:
            raise BadFile(sheet.name, f"id {row['id']} has no label.")
        yield row, labels[row["id"]]


def share(confirmed: Sequence[bool]) -> str:
    """With Wilson's 95% interval."""
    if not confirmed:
        return "none"
    found = accuracy_of(sum(confirmed), len(confirmed))
    low, high = found["interval"]
    return f"{found['accuracy']:.0%} ({100 * low:.0f}–{100 * high:.0f})"


def run(app: typer.Typer) -> None:
    try:
        app()
    except HuwicError as error:
        raise SystemExit(str(error)) from None
