"""Printing a command's rows as a table."""

from collections.abc import Mapping, Sequence
from typing import Any

from huwic_base.console import report


def report_rows(key: str, rows: Sequence[Mapping[str, Any]], *, as_json: bool) -> None:
    """As JSON under `key`, or as a table with a column for each key of the rows."""
    report({key: rows}, as_json=as_json, text=table_of(rows))


def table_of(rows: Sequence[Mapping[str, Any]]) -> str:
    if not rows:
        return "None."
    columns = [
        [name.replace("_", " "), *("–" if row[name] is None else str(row[name]) for row in rows)]
        for name in rows[0]
    ]
    widths = [max(map(len, column)) for column in columns]
    return "\n".join(
        "  ".join(map(str.ljust, line, widths)).rstrip() for line in zip(*columns, strict=True)
    )
