"""The part of a language's profile that tells how the spelling of a word may vary."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from operator import add

_SHORT_WORD_VOWELS = 2
_BROKEN_DIGRAPH = re.compile(r"(?i)(?<=[aáeéiíoóöőuúüű])(cs|dzs?|[glnt]y|sz|zs)-(?=\1)")


@dataclass(frozen=True)
class Orthography:
    """A language's rules of spelling. By default, each spelling is another word."""

    key: Callable[[str], str] = str
    """Gives what all the spellings of a lemma have in common."""
    variants: Mapping[str, str] = field(default_factory=dict, hash=False)
    """For a letter of a key, what a spelling may have in its place."""
    dated_letters: tuple[str, ...] = ()
    """Modern spelling has none of these."""
    modern_letters: str = ""
    """Old print often lacks these."""
    name_stems: Callable[[str], list[str]] = lambda _adjective: []
    """Gives the names that a lower-case adjective may be made from."""
    conjunctions: tuple[str, ...] = ()
    """Half a compound may stand before these, with its hyphen: "pre- and postwar"."""
    hyphenated_particles: tuple[str, ...] = ()
    """These are written with a hyphen before them."""
    unbroken: Callable[[str, str], str] = add
    """Gives the word whose two halves a line end parted."""


def _hungarian_key(lemma: str) -> str:
    """Old print has cz for c, and varies the length of í, ú and ű.

    It varies ó and ő too, but their length tells short words apart.
    """
    # A run keys every lemma of its corpus, and `translate` takes several times as long.
    key = lemma.replace("í", "i").replace("ú", "u").replace("ű", "ü").replace("cz", "c")
    if ("ó" in key or "ő" in key) and sum(map(key.count, "aáeéioóöőuü")) > _SHORT_WORD_VOWELS:
        key = key.replace("ó", "o").replace("ő", "ö")
    return key


def _hungarian_name_stems(adjective: str) -> list[str]:
    """The ending -i makes an adjective of a place's name, which may lose an e.

    >>> _hungarian_name_stems("egri")
    ['egr', 'egre', 'eger']
    """
    if len(adjective) < 4 or not adjective.endswith("i"):
        return []
    stem = adjective[:-1]
    return [stem, stem + "e", f"{stem[:-1]}e{stem[-1]}"]


def _hungarian_unbroken(start: str, end: str) -> str:
    """A long digraph is written in full on both lines: "hosszú" is broken as "hosz-szú"."""
    return _BROKEN_DIGRAPH.sub(lambda digraph: digraph[0][0], f"{start}-{end}").replace("-", "")


HUNGARIAN_ORTHOGRAPHY = Orthography(
    key=_hungarian_key,
    variants={"i": "í", "u": "ú", "ü": "ű", "o": "ó", "ö": "ő", "c": "cz"},
    dated_letters=("cz",),
    modern_letters="íúűóő",
    name_stems=_hungarian_name_stems,
    conjunctions=("és", "s", "vagy", "illetve"),
    hyphenated_particles=("e",),
    unbroken=_hungarian_unbroken,
)
ENGLISH_ORTHOGRAPHY = Orthography(conjunctions=("and", "or"))
FRENCH_ORTHOGRAPHY = Orthography(conjunctions=("et", "ou"))
