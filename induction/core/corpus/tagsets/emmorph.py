"""The tags of emMorph, the analyser in emtsv."""

import re

from induction.core.corpus.tagsets.analysis import UNKNOWN, TagAnalysis, pos_table

_POS = pos_table(
    ADJ="Adj",
    NOUN="N",
    VERB="V",
    ADV="Adv",
    ADP="Post Prep",
    CCONJ="Cnj",
    DET="Det",
    INTJ="Inj-Utt",
    NUM="Num",
    PART="Prev QPtcl",
    PUNCT="Punct Hyph:Hyph Hyph:Slash Hyph:Dash",
)


def analyse(tag: str) -> TagAnalysis:
    """Morphs in brackets, of which the last with a word class decides: "[/V][_Ger/N][Acc]"."""
    morphs = re.findall(r"\[([^\]]{1,100}+)\]", tag)
    classes = [morph.rpartition("/")[2].split("|") for morph in morphs]
    stems = [place for place, names in enumerate(classes) if names[0] in _POS]
    words = [place for place in stems if _POS[classes[place][0]] != "PUNCT"]
    if not words:
        return TagAnalysis("PUNCT" if stems else UNKNOWN)
    last = words[-1]
    pos = _POS[classes[last][0]]
    if pos == "NOUN" and "Pro" in classes[last]:
        return TagAnalysis("PRON")
    endings = set(morphs[last + 1 :])
    marked = re.search(r"Supl|_Comp|_Design|_Ord|\|Pro|Poss", tag)
    return TagAnalysis(
        pos,
        plain=pos == "ADJ" and not marked,
        nominative_singular=endings <= {"Nom", "Punct"},
        derived=morphs[last].startswith("_"),
    )
