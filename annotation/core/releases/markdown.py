"""The Markdown of datasheets, in which users' text stays text."""

import re
from collections.abc import Iterable, Sequence


def table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    def line(cells: Iterable[object]) -> str:
        texts = (f"{cell:,}" if isinstance(cell, int) else plain(str(cell)) for cell in cells)
        return f"| {' | '.join(texts)} |"

    return "\n".join([line(columns), "|" + "---|" * len(columns), *map(line, rows)])


def plain(text: str) -> str:
    return re.sub(r"([\\`*<>|\[\]])", r"\\\1", " ".join(text.split()))


def quoted(text: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in text.replace("<", "&lt;").splitlines())


def coefficient(value: float | None) -> str:
    return "undefined" if value is None else f"{value:.3f}"
