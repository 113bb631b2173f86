"""Where sentences may come from, and how many of them.

A source is a file of a corpus, written CORPUS/PATH. A pattern names a source by any run of the
parts of that path, with * and ? as wildcards: "novels", "nerkor/legal*".
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from fnmatch import fnmatchcase
from functools import lru_cache

from annotation.core.campaigns.sources import group_of
from huwic_base.errors import BadInput
from huwic_base.i18n import gettext as _
from huwic_base.words import word_key

_MAX_LISTED = 12


@lru_cache(maxsize=1 << 16)
def matches(pattern: str, source: str) -> bool:
    """Whether the pattern names the source.

    >>> [matches(pattern, "hu/nerkor/news.conllu") for pattern in ("nerkor", "News", "ner", "n*")]
    [True, True, False, True]
    """
    inner = word_key(pattern).strip("/").replace("[", "[[]")
    return fnmatchcase(f"/{word_key(source)}/", f"*/{inner}[/.]*")


def check_patterns(patterns: Iterable[str], sources: Collection[str], *, field: str) -> None:
    """Refuse a pattern that matches none of the sources, as a mistake in the form's `field`."""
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
        """The patterns whose quotas a sentence from this source counts against."""
        return [pattern for pattern in self.percents if matches(pattern, source)]

    def count(self, source: str, sentences: int = 1) -> None:
        """Record that the campaign has so many more sentences from this source."""
        self._total += sentences
        for pattern in self.limiting(source):
            self._used[pattern] += sentences

    def room(self, sentences: int) -> dict[str, int]:
        """How many of the next so many sentences may match each pattern."""
        return {
            pattern: (self._total + sentences) * percent // 100 - self._used[pattern]
            for pattern, percent in self.percents.items()
        }
