"""A table for spreadsheet programs, and its CSV, in which every text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import IO

_FORMULA = re.compile(r"'*[=+\-@\t\r]")

Cell = str | int | float | None


@dataclass(frozen=True)
class Sheet:
    name: str
    columns: Sequence[str]
    rows: Iterable[Sequence[Cell]]
    widths: Mapping[str, int] = field(default_factory=dict)
    """In characters, by column."""


def write_csv(sheet: Sheet, out: IO[bytes]) -> None:
    """CSV for spreadsheet programs: with a BOM, and an apostrophe before would-be formulas."""
    text = io.TextIOWrapper(out, encoding="utf-8-sig", newline="")
    writer = csv.writer(text)
    for row in chain([sheet.columns], sheet.rows):
        writer.writerow(
            f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row
        )
    text.detach()


def without_formula_guard(cell: str) -> str:
    """Remove the apostrophe that `write_csv` puts before a would-be formula."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
