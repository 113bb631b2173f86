"""The Markdown of datasheets, in which users' text stays text."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from annotation.core.campaigns.origins import Origin

Sheet = Mapping[str, Any]


def title(sheet: Sheet) -> str:
    return f"# {plain(sheet['campaign'])}, release {sheet['version']}"


def credits_table(origin: Origin) -> str:
    return table(
        ("Corpus or file", "Licence", "Cite as"),
        (
            [each.name, each.licence or "not stated", each.citation or "not stated"]
            for each in origin.corpora
        ),
    )


def guidelines(sheet: Sheet, heading: str) -> Iterator[str]:
    for version, text in sheet["guidelines"]:
        yield f"{heading} Guidelines, version {version}"
        yield "\n".join(f"> {line}".rstrip() for line in text.replace("<", "&lt;").splitlines())


def table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    def line(cells: Iterable[object]) -> str:
        texts = (f"{cell:,}" if isinstance(cell, int) else plain(str(cell)) for cell in cells)
        return f"| {' | '.join(texts)} |"

    return "\n".join([line(columns), "|" + "---|" * len(columns), *map(line, rows)])


def plain(text: str) -> str:
    return re.sub(r"([\\`*<>|\[\]])", r"\\\1", " ".join(text.split()))


def coefficient(value: float | None) -> str:
    return "undefined" if value is None else f"{value:.3f}"
