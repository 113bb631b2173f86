"""Keeps a sentence, and anything nearly like it, from being used twice."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from math import ceil

NEAR = 0.8
"""Of the words of two sentences together, the share that both have (Jaccard's index)."""

_WORD = re.compile(r"\w+")
_ACCENT = re.compile("[\u0300-\u036f]")


class Wording:
    """A sentence's words without case, accents, punctuation or order."""

    __slots__ = ("keys", "words")

    def __init__(self, text: str) -> None:
        plain = _ACCENT.sub("", unicodedata.normalize("NFD", text.casefold()))
        self.words = frozenset(_WORD.findall(plain) or [text])
        self.choose_keys(lambda word: -len(word))  # Long words tend to be rare.

    def choose_keys(self, commonness: Callable[[str], int]) -> None:
        """Two sets that are near share one of their first few words, in any fixed order."""
        rarest_first = sorted(sorted(self.words), key=commonness)
        self.keys = rarest_first[: len(self.words) - ceil(NEAR * len(self.words) - 1e-9) + 1]


def wordings_among(texts: Iterable[str]) -> dict[str, Wording]:
    """By text, to be compared with each other only.

    Their keys are their rarest words, so that few share a key however many there are.
    """
    wordings = {text: Wording(text) for text in texts}
    counts = Counter(word for wording in wordings.values() for word in wording.words)
    for wording in wordings.values():
        wording.choose_keys(counts.__getitem__)
    return wordings


class UsedSentences:
    """A set of sentences, which also contains whatever is nearly like one of them.

    >>> used = UsedSentences(["Ez a ház igen szép és régi."])
    >>> Wording("„Ez a haz szép és régi!”") in used, Wording("Ez a kert szép.") in used
    (True, False)
    """

    def __init__(self, texts: Iterable[str] = ()) -> None:
        self._by_key: defaultdict[str, list[frozenset[str]]] = defaultdict(list)
        for text in texts:
            self.add(Wording(text))

    def add(self, wording: Wording) -> None:
        """Count a sentence as used."""
        for key in wording.keys:
            self._by_key[key].append(wording.words)

    def __contains__(self, wording: Wording) -> bool:
        return any(self.like(wording))

    def like(self, wording: Wording) -> Iterator[frozenset[str]]:
        """The words of each sentence that is near it, possibly more than once."""
        words, size = wording.words, len(wording.words)
        shortest, longest = NEAR * size - 1, size / NEAR + 1
        for key in wording.keys:
            for other in self._by_key.get(key, ()):
                if shortest < len(other) < longest:
                    shared = len(words & other)
                    if shared >= NEAR * (size + len(other) - shared):
                        yield other
