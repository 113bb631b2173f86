"""Keeps the tables in results.md, and copies the chosen figures into docs/performance.md."""

import re
from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import CHECKOUT

RESULTS = CHECKOUT / "benchmarks" / "results.md"
PERFORMANCE = CHECKOUT / "docs" / "performance.md"

# For each table of docs/performance.md: a row's title there, and its part, feature and column.
CHOSEN = {
    "building": {
        "Add a corpus": ("pipeline", "Add a corpus", "Command"),
        "Add vectors": ("pipeline", "Add vectors", "Command"),
        "Train vectors": ("pipeline", "Train vectors", "Command"),
        "Induce the adjectives' senses": ("pipeline", "Induce: `classes`", "Command"),
        "Induce the nouns' senses": ("pipeline", "Induce: nouns", "Command"),
        "Induce the verbs' senses": ("pipeline", "Induce: verbs", "Command"),
        "Draw pairs of all three": ("pipeline", "Draw pairs of all three", "Command"),
        "From a corpus to that draft": ("pipeline", "From a corpus to that draft", "Command"),
    },
    "waiting": {
        "A word sketch": ("pipeline", "Word sketch", "Page"),
        "Open an adjective for review": ("pipeline", "Open the commonest adjectives", "Page"),
        "Sort one of its classes": ("pipeline", "Sort a class: adjectives", "Page"),
        "The next item, after a key": ("campaigns", "Next item and submit", "Page"),
        "Fetch an item and save its answer": ("campaigns", "Next item and submit", "API"),
        "Agreement": ("campaigns", "Agreement", "Page"),
    },
    "datasets": {
        "Import pairs": ("campaigns", "Import pairs", "API"),
        "Export everything": ("campaigns", "Export everything", "API"),
        "Release, balanced and split": ("campaigns", "Release, balanced and split", "Command"),
        "Score a system": ("campaigns", "Score predictions", "Command"),
        "Back up": ("campaigns", "Back up", "Command"),
        "Start the demo": ("starting", "`huwic up --demo`", "Command"),
    },
    "real-text": {
        "Add the corpus": ("real-text", "Add the corpus", "Command"),
        "Induce the adjectives' senses": ("real-text", "Induce: `classes`", "Command"),
        "Induce the nouns' senses": ("real-text", "Induce: nouns", "Command"),
        "Induce the verbs' senses": ("real-text", "Induce: verbs", "Command"),
        "Draw pairs of all three": ("real-text", "Draw pairs of all three", "Command"),
        "`dense` at a low cut-off": ("real-text", "Induce: `dense` at 20 / 0.65", "Command"),
    },
}
_HEADER = (
    "| Work | Input | Takes | Alternative, and our speed-up | Measured |\n"
    "| --- | --- | --: | --- | --- |\n"
)


def update(part: str, text: str) -> None:
    replace_section(RESULTS, part, text)
    for name in CHOSEN:
        replace_section(PERFORMANCE, name, short_table(name, RESULTS.read_text("utf-8")))


def short_table(name: str, results: str) -> str:
    lines = (
        [title if number == 0 else "", *cells]
        for title, (part, feature, column) in CHOSEN[name].items()
        for number, cells in enumerate(
            _figures(section_of(results, part), feature, column) or [["", "Not measured", "", ""]]
        )
    )
    return _HEADER + "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


def section_of(page: str, name: str) -> str:
    return _section(page, name)[0]


def replace_section(page: Path, name: str, text: str) -> None:
    before = page.read_text("utf-8")
    start, end = _section(before, name).span()
    page.write_text(before[:start] + text + before[end:], "utf-8")


def _section(page: str, name: str) -> re.Match[str]:
    """What stands between `<!-- name -->` and `<!-- end -->`."""
    if found := re.search(rf"(?<=<!-- {name} -->\n).*?(?=<!-- end -->)", page, re.DOTALL):
        return found
    raise RuntimeError(f"There is no section marked <!-- {name} -->.")


def _figures(section: str, feature: str, column: str) -> list[list[str]]:
    """For each size: the input, the cost, the first peer of that interface, and the date."""
    return [
        [row["Input"], row[column], _peer(row, column), re.findall(r"\d{4}-\d\d-\d\d", section)[-1]]
        for row in _rows_of(section)
        if row["Feature"] == feature and row.get(column)
    ]


def _peer(row: dict[str, str], column: str) -> str:
    """No peer is compared with a page."""
    return "" if column == "Page" else row.get("Peer, and our speed-up", "").split("<br>")[0]


def _rows_of(section: str) -> Iterator[dict[str, str]]:
    lines = (line for line in section.splitlines() if line.startswith("|"))
    table = [[cell.strip() for cell in line[1:-1].split("|")] for line in lines]
    feature = ""
    for first, *others in table[2:]:
        feature = first or feature
        yield dict(zip(table[0], [feature, *others], strict=True))
