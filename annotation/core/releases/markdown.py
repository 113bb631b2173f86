"""The Markdown of datasheets, in which users' text stays text."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from annotation.core.campaigns.origins import Origin

Datasheet = Mapping[str, Any]

_INLINE_MARK = re.compile(
    r"""[\\`*<>|\[\]~$]
    | (?<=\])\(                      # a link's address
    | (?<![^\W_])_ | _(?![^\W_])     # emphasis, which it is not inside a word
    | &(?=\#?\w+;)                   # an entity
    """,
    re.VERBOSE,
)
_BLOCK_MARK = re.compile(r"^([#+=:-])|^(\d+)([.)])")


def title(sheet: Datasheet) -> str:
    """The datasheet's first heading."""
    return f"# {escaped(sheet['campaign'])}, release {sheet['version']}"


def credits_table(origin: Origin) -> str:
    """A table of the licence and citation of each of the origin's corpora."""
    return table(
        ("Corpus or file", "Licence", "Cite as"),
        (
            [each.name, each.licence or "not stated", each.citation or "not stated"]
            for each in origin.corpora
        ),
    )


def guidelines(sheet: Datasheet, heading: str) -> Iterator[str]:
    """Paragraphs that quote each version of the guidelines. `heading` is a run of #."""
    for version, text in sheet["guidelines"]:
        yield f"{heading} Guidelines, version {version}"
        yield "\n".join(f"> {_escaped_line(line)}".rstrip() for line in text.splitlines())


def table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A Markdown table, with its cells escaped and its whole numbers grouped by thousands."""

    def line(cells: Iterable[object]) -> str:
        texts = (f"{cell:,}" if isinstance(cell, int) else escaped(str(cell)) for cell in cells)
        return f"| {' | '.join(texts)} |"

    return "\n".join([line(columns), "|" + "---|" * len(columns), *map(line, rows)])


def escaped(text: str) -> str:
    """The text on one line, with Markdown's special characters escaped."""
    return _INLINE_MARK.sub(r"\\\g<0>", " ".join(text.split()))


def _escaped_line(line: str) -> str:
    """At the start of a line, further characters make headings, lists and rules."""
    return _BLOCK_MARK.sub(r"\2\\\1\3", escaped(line))


def coefficient(value: float | None) -> str:
    """The value to three decimals, or "undefined"."""
    return "undefined" if value is None else f"{value:.3f}"
