"""The tagsets, each with the function that reads its tags. `options.TAGSETS` has their titles."""

from collections.abc import Callable
from functools import lru_cache

from induction.core.corpus.tagsets import emmorph, english, humor, msd, ud
from induction.core.corpus.tagsets.analysis import UNKNOWN, TagAnalysis

ANALYSERS: dict[str, Callable[[str], TagAnalysis]] = {
    "ud": ud.analyse,
    "emmorph": emmorph.analyse,
    "humor": humor.analyse,
    "msd": msd.analyse,
    "penn": english.analyse_penn,
    "claws": english.analyse_claws,
}


@lru_cache(maxsize=1 << 16)
def analyse(tagset: str, tag: str) -> TagAnalysis:
    """What a tag means in a tagset. An unknown tag gives X; a malformed one raises `BadInput`.

    >>> analyse("humor", "MN.NOM").plain, analyse("humor", "MN._FOK.NOM").plain
    (True, False)
    """
    if tag == "PUNCT":  # TEI's punctuation needs no tag of the file's tagset.
        return TagAnalysis(tag)
    return ANALYSERS[tagset](tag) if tagset in ANALYSERS else TagAnalysis(UNKNOWN)
