"""The Markdown of datasheets, in which users' text stays text."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from annotation.core.agreement.estimates import interval_to_show

Datasheet = Mapping[str, Any]

_INLINE_MARK = re.compile(
    r"""[\\`*<>|\[\]~$]
    | (?<=\])\(                      # a link's address
    | (?<![^\W_])_ | _(?![^\W_])     # emphasis, which it is not inside a word
    | &(?=\#?\w+;)                   # an entity
    """,
    re.VERBOSE,
)
_RUN = re.compile(r"""[^\s\\`|<>()\[\]"“”]+""")
"""Characters that may belong to one web or mail address."""
_ADDRESS = re.compile(r"://|\bwww\.|\w@\w|\b(?:mailto|xmpp):", re.IGNORECASE)
_BLOCK_MARK = re.compile(r"^([#+=:-])|^(\d+)([.)])")


def guidelines(sheet: Datasheet, heading: str) -> Iterator[str]:
    """Paragraphs that quote each version of the guidelines. `heading` is a run of #."""
    for version, text in sheet["guidelines"]:
        yield f"{heading} Guidelines, version {version}"
        yield "\n".join(f"> {line}".rstrip() for line in paragraphs(text).splitlines())


def paragraphs(text: str) -> str:
    """The text with its line breaks, and with Markdown's special characters escaped."""
    return "\n".join(map(_escaped_line, text.splitlines()))


def bullets(lines: Iterable[str]) -> str:
    """A list of lines that are Markdown already."""
    return "\n".join(f"- {line}" for line in lines)


def fenced(code: str, language: str) -> str:
    """A block of code, in a fence that nothing in it can close."""
    fence = "`" * max(len(run) + 1 for run in ("``", *re.findall("`+", code)))
    return f"{fence}{language}\n{code}\n{fence}"


def table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A Markdown table, with its cells escaped and its whole numbers grouped by thousands."""

    def line(cells: Iterable[object]) -> str:
        texts = (f"{cell:,}" if isinstance(cell, int) else escaped(str(cell)) for cell in cells)
        return f"| {' | '.join(texts)} |"

    return "\n".join([line(columns), "|" + "---|" * len(columns), *map(line, rows)])


def escaped(text: str) -> str:
    """The text on one line, with Markdown's special characters escaped.

    Some renderers link an address even if it is escaped, so those are set as code.

    >>> print(escaped("*See* https://example.org/a_b."))
    \\*See\\* `https://example.org/a_b`.
    """
    line, parts, done = " ".join(text.split()), [], 0
    for run in _RUN.finditer(line):
        if _ADDRESS.search(address := run[0].rstrip(".,;:!?")):
            parts += [_without_marks(line[done : run.start()]), f"`{address}`"]
            done = run.start() + len(address)
    return "".join([*parts, _without_marks(line[done:])])


def _without_marks(text: str) -> str:
    return _INLINE_MARK.sub(r"\\\g<0>", text)


def _escaped_line(line: str) -> str:
    """At the start of a line, further characters make headings, lists and rules."""
    return _BLOCK_MARK.sub(r"\2\\\1\3", escaped(line))


def coefficient(value: float | None) -> str:
    """The value to three decimals, or "undefined"."""
    return "undefined" if value is None else f"{value:.3f}"


def interval(ends: Sequence[float] | None, form: str = "{} to {}", otherwise: str = "–") -> str:
    """A coefficient's interval, if it has one to show."""
    shown = interval_to_show(ends)
    return form.format(*map(coefficient, shown)) if shown else otherwise
