"""The model-labelled word lists that come with the method."""

import csv
from pathlib import Path

DATA = Path(__file__).parent / "data"


def read_list(path: Path) -> list[dict[str, str]]:
    """The rows of a tab-separated list, by the names in its first line."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
