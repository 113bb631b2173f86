"""The spellings of one word, which a tagger gives as different lemmas: nyilt and nyílt."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from itertools import repeat

from induction.core.corpus.collocates import split_relation
from induction.core.corpus.languages import orthography_of
from induction.core.corpus.orthography import Orthography

_RARE_SPELLING = 1 / 4


def spelling_key(lemma: str, language: str) -> str:
    """What all the spellings of a word have in common. A relation before it stays as it is.

    >>> [spelling_key(word, "hu") for word in ["nyílt", "arczú", "utólsó", "kór"]]
    ['nyilt', 'arcu', 'utolso', 'kór']
    """
    relation, bare = split_relation(lemma)
    return relation + orthography_of(language).key(bare)


def usual_spellings(freq: Mapping[str, int], language: str) -> dict[str, str]:
    """For each of these lemmas, the spelling by which its word is shown.

    That is the most modern one that is not rare beside the others.

    >>> usual_spellings({"sir": 80, "sír": 40, "finom": 80, "fínom": 1}, "hu")
    {'sir': 'sír', 'sír': 'sír', 'finom': 'finom', 'fínom': 'finom'}
    """
    usual, rules = dict(zip(freq, freq, strict=True)), orthography_of(language)
    for variants in _spelt_variously(freq, map(spelling_key, freq, repeat(language))).values():
        usual.update(dict.fromkeys(variants, _most_modern(variants, rules)))
    return usual


def _spelt_variously(freq: Mapping[str, int], keys: Iterable[str]) -> dict[str, dict[str, int]]:
    """For each of the lemmas' keys that several have, those lemmas with their frequencies."""
    firsts: dict[str, str] = {}
    variants: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for lemma, key in zip(freq, keys, strict=True):
        if (first := firsts.setdefault(key, lemma)) != lemma:
            variants[key] |= {first: freq[first], lemma: freq[lemma]}
    return variants


def _most_modern(freq: Mapping[str, int], rules: Orthography) -> str:
    least = _RARE_SPELLING * max(freq.values())

    def modernity(lemma: str) -> tuple[bool, bool, int, int]:
        is_dated = any(letters in lemma for letters in rules.dated_letters)
        modern_letters = sum(map(lemma.count, rules.modern_letters))
        return not is_dated, freq[lemma] >= least, modern_letters, freq[lemma]

    return max(sorted(freq), key=modernity)


class Spellings:
    """Which lemmas are one word: by the language's rules, and by what linguists have ruled.

    `rulings` gives for a spelling the word that it is joined to, or None if it is a word apart.

    >>> spellings = Spellings("hu", {"rosz": "rossz", "irt": None})
    >>> spellings.distinct(["nyílt", "nyilt", "rossz", "rosz", "írt", "irt"])
    ('nyílt', 'rossz', 'írt', 'irt')
    """

    def __init__(self, language: str, rulings: Mapping[str, str | None] | None = None) -> None:
        self.language = language
        self._rules = orthography_of(language)
        self.rulings = dict(rulings or {})
        self._joined: dict[str, str] = {}
        for spelling, word in self.rulings.items():
            if word is not None:
                old, new = self._key(spelling), self._key(word)
                moved = [key for key in self._joined if self._joined[key] == old]
                self._joined |= dict.fromkeys([old, *moved], new)
        self.key: Callable[[str], str] = cache(self._key)
        """What all the spellings of a word have in common. It is not for showing or storing."""
        self._ruled = defaultdict(list)
        for lemma in filter(None, [*self.rulings, *self.rulings.values()]):
            self._ruled[self.key(lemma)].append(lemma)

    def __reduce__(self) -> tuple[type["Spellings"], tuple[str, dict[str, str | None]]]:
        return Spellings, (self.language, self.rulings)

    def distinct(self, lemmas: Iterable[str]) -> tuple[str, ...]:
        """The lemmas in their order, without any that spells an earlier one differently."""
        return tuple(self.by_key(lemmas).values())

    def by_key(self, lemmas: Iterable[str]) -> dict[str, str]:
        """The first of these lemmas that has each key."""
        first: dict[str, str] = {}
        for lemma in lemmas:
            first.setdefault(self.key(lemma), lemma)
        return first

    def joined(self, counts: Mapping[str, int], known: Iterable[str] = ()) -> dict[str, int]:
        """The counts of each word, added up under its spelling in `known` or else its usual one.

        >>> Spellings("hu").joined({"arc": 3, "arcz": 2, "sziv": 1, "szív": 4}, ["sziv"])
        {'arc': 5, 'sziv': 5}
        """
        keys = list(map(self.key, counts))
        totals = dict.fromkeys(keys, 0)
        for key, count in zip(keys, counts.values(), strict=True):
            totals[key] += count
        names, variants = dict(zip(keys, counts, strict=True)), _spelt_variously(counts, keys)
        names |= {key: _most_modern(own, self._rules) for key, own in variants.items()}
        names |= self.by_key(known)
        return {names[key]: total for key, total in totals.items()}

    def found(self, word: str, following: Callable[[str], str]) -> list[str]:
        """The word's spellings in a sorted list of lemmas.

        `following` gives the list's first lemma that does not sort before a text, or else "".
        """
        key = self.key(word)
        relation, bare = split_relation(word)
        ruled = [relation + lemma for lemma in self._ruled.get(self.key(bare), ())]
        known = [word, *self._ruled.get(key, ()), *ruled]
        by_rule = {spelling_key(lemma, self.language) for lemma in known}
        variants = {each for plain in by_rule for each in self._variants(plain, following)}
        return sorted(each for each in variants if self.key(each) == key)

    def _key(self, lemma: str) -> str:
        is_apart = lemma in self.rulings and self.rulings[lemma] is None
        relation, bare = split_relation(lemma)
        if is_apart:
            key = f"\n{lemma}"
        else:
            # A ruling on a lemma holds in every relation.
            key = relation + self._key(bare) if relation else spelling_key(lemma, self.language)
        return self._joined.get(key, key)

    def _variants(self, plain: str, following: Callable[[str], str]) -> list[str]:
        """Tries each letter that varies, and gives up a variant that begins no lemma."""
        starts, variants = [""], self._rules.variants
        for letter in plain:
            varied = [start + variants[letter] for start in starts] if letter in variants else []
            starts = [start + letter for start in starts]
            starts += [start for start in varied if following(start).startswith(start)]
        return [start for start in starts if start and following(start) == start]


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
