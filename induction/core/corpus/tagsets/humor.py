"""The tags of Humor, as in the Hungarian National Corpus (MNSZ)."""

import re

from induction.core.corpus.tagsets.analysis import UNKNOWN, TagAnalysis, pos_table

_POS = pos_table(
    ADJ="MN MN_NM A MIF MIB MIA",
    NOUN="FN N",
    PROPN="TULN TULNFN",
    VERB="IGE V",
    ADV="HA HA_NM Adv",
    ADP="NU PREP",
    CCONJ="KOT Con",
    DET="DET DET_NM Det",
    INTJ="ISZ MSZ Int",
    NUM="SZN SZN_NM SZN_DIGIT ROMAN DATUM Num DIG",
    PART="IK Pre Clit",
    PRON="FN_NM Pro",
    PUNCT="WPUNCT SPUNCT",
    SYM="SYMBOL",
)
_PARTICIPLES = {"_OKEP", "_MIB", "_MIA", "_HATO"}


def analyse(tag: str) -> TagAnalysis:
    """Parts joined by dots, in MNSZ2's Hungarian or MNSZ1's English names: "IK.MN.NOM"."""
    parts = tag.partition("|")[0].split(".")
    superlative = "FF" in parts
    while len(parts) > 1 and parts[0] in ("FF", "IK", "Pre"):
        del parts[0]
    stem, *endings = parts
    derived = bool(endings) and endings[0] in _PARTICIPLES
    pos = "ADJ" if derived else _POS.get(stem, UNKNOWN)
    marked = superlative or stem == "MN_NM" or re.search(r"FOK|\.PS", tag)
    return TagAnalysis(
        pos,
        plain=pos == "ADJ" and not marked,
        nominative_singular=endings[derived:] in ([], ["NOM"]),
        derived=derived,
    )
