"""The spellings of one word, which a tagger gives as different lemmas: nyilt and nyílt."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

_SHORT_HIGH_VOWELS = str.maketrans("íúű", "iuü")
_SHORT_MID_VOWELS = str.maketrans("óő", "oö")
_LONG_VOWELS = "íúűóő"
_SHORT_WORD_VOWELS = 2
_RARE_SPELLING = 1 / 4


def spelling_key(lemma: str, language: str) -> str:
    """What all the spellings of a word have in common. Only Hungarian has rules.

    Old print has cz for c, and varies the length of í, ú and ű. It varies ó and ő too, but their
    length tells short words apart.

    >>> [spelling_key(word, "hu") for word in ["nyílt", "arczú", "utólsó", "kór"]]
    ['nyilt', 'arcu', 'utolso', 'kór']
    """
    if language != "hu":
        return lemma
    key = lemma.translate(_SHORT_HIGH_VOWELS).replace("cz", "c")
    if ("ó" in key or "ő" in key) and sum(map(key.count, "aáeéioóöőuü")) > _SHORT_WORD_VOWELS:
        return key.translate(_SHORT_MID_VOWELS)
    return key


def usual_spellings(freq: Mapping[str, int], language: str) -> dict[str, str]:
    """For each of these lemmas, the spelling by which its word is shown.

    That is the most modern one that is not rare beside the others.

    >>> usual_spellings({"sir": 80, "sír": 40, "finom": 80, "fínom": 1}, "hu")
    {'sir': 'sír', 'sír': 'sír', 'finom': 'finom', 'fínom': 'finom'}
    """
    spellings_by_key = defaultdict(list)
    for lemma in freq:
        spellings_by_key[spelling_key(lemma, language)].append(lemma)
    usual = {lemma: lemma for lemma in freq}
    for spellings in spellings_by_key.values():
        if len(spellings) > 1:
            usual.update(dict.fromkeys(spellings, _most_modern({s: freq[s] for s in spellings})))
    return usual


def _most_modern(freq: Mapping[str, int]) -> str:
    least = _RARE_SPELLING * max(freq.values())

    def modernity(lemma: str) -> tuple[bool, bool, int, int]:
        long_vowels = sum(map(lemma.count, _LONG_VOWELS))
        return "cz" not in lemma, freq[lemma] >= least, long_vowels, freq[lemma]

    return max(sorted(freq), key=modernity)


class WordPlaces(Mapping[str, int]):
    """The place of each word in a list, found by any of its spellings."""

    def __init__(self, words: Iterable[str], language: str) -> None:
        self._language = language
        self._places = {word: place for place, word in enumerate(words)}
        self._by_key = {spelling_key(word, language): at for word, at in self._places.items()}

    def __getitem__(self, word: str) -> int:
        place = self._places.get(word)
        return self._by_key[spelling_key(word, self._language)] if place is None else place

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)
