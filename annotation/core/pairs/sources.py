"""Where sentences may come from, and how many of them.

A source is a file of a corpus, written CORPUS/PATH. A pattern names a source by any run of the
parts of that path, with * and ? as wildcards: "novels", "nerkor/legal*".
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import Any

from huwic_base.errors import BadInput
from huwic_base.i18n import gettext as _
from huwic_base.words import word_key

_MAX_LISTED = 12


def source_of(corpus: str, path: str) -> str:
    return f"{corpus}/{path}" if path else corpus


def group_of(source: str) -> str:
    """The corpus and, if it has folders, the top one.

    >>> group_of("hu/novels/1.conllu"), group_of("nerkor/news.conllu")
    ('hu/novels', 'nerkor')
    """
    return "/".join(source.split("/")[:-1][:2]) or source


def source_mix(counts: Iterable[tuple[tuple[str, str], int]]) -> list[dict[str, Any]]:
    """Sentences by corpus and file, gathered into groups, the largest first."""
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


@lru_cache(maxsize=1 << 16)
def matches(pattern: str, source: str) -> bool:
    """
    >>> [matches(pattern, "hu/nerkor/news.conllu") for pattern in ("nerkor", "News", "ner", "n*")]
    [True, True, False, True]
    """
    inner = word_key(pattern).strip("/").replace("[", "[[]")
    return fnmatchcase(f"/{word_key(source)}/", f"*/{inner}[/.]*")


def check_patterns(patterns: Iterable[str], sources: Collection[str], *, field: str) -> None:
    """A mistyped filter would otherwise pass for one that works."""
    for pattern in patterns:
        if not any(matches(pattern, source) for source in sources):
            names = sorted(sources if len(sources) <= _MAX_LISTED else set(map(group_of, sources)))
            message = _("“{pattern}” matches no source. There are: {sources}.")
            listed = ", ".join(names[:_MAX_LISTED])
            raise BadInput(message.format(pattern=pattern, sources=listed), field=field)


class Quotas:
    """For each pattern, the highest percentage of a campaign's sentences that may match it."""

    def __init__(self, percents: Mapping[str, int]) -> None:
        self.percents = percents
        self._total = 0
        self._used: Counter[str] = Counter()

    def limiting(self, source: str) -> list[str]:
        return [pattern for pattern in self.percents if matches(pattern, source)]

    def count(self, source: str, sentences: int = 1) -> None:
        self._total += sentences
        for pattern in self.limiting(source):
            self._used[pattern] += sentences

    def room(self, sentences: int) -> dict[str, int]:
        """How many of the next so many sentences may match each pattern."""
        return {
            pattern: (self._total + sentences) * percent // 100 - self._used[pattern]
            for pattern, percent in self.percents.items()
        }
