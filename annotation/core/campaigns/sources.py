"""The names of the files that sentences come from, and how many come from each."""

from collections import Counter
from collections.abc import Iterable
from typing import Any


def source_of(corpus: str, path: str) -> str:
    """A source's name, CORPUS/PATH, from its corpus's name and its path there."""
    return f"{corpus}/{path}" if path else corpus


def group_of(source: str) -> str:
    """The group of a source: its corpus and, if that has folders, the top one.

    >>> group_of("hu/novels/1.conllu"), group_of("nerkor/news.conllu")
    ('hu/novels', 'nerkor')
    """
    return "/".join(source.split("/")[:-1][:2]) or source


def source_mix(counts: Iterable[tuple[tuple[str, str], int]]) -> list[dict[str, Any]]:
    """Each group's sentences, share and files, from counts by corpus and path. Largest first."""
    groups: dict[str, Counter[str]] = {}
    for (corpus, path), count in sorted(counts):
        if source := source_of(corpus, path):
            groups.setdefault(group_of(source), Counter())[source] += count
    total = sum(files.total() for files in groups.values())
    return [
        {
            "name": name,
            "sentences": files.total(),
            "share": files.total() / total,
            "files": files.most_common(),
        }
        for name, files in sorted(groups.items(), key=lambda group: -group[1].total())
    ]
