"""CLAWS and the Penn Treebank, whose tags tell the part of speech by their first letters."""

import re

from induction.core.corpus.tagsets.analysis import UNKNOWN, TagAnalysis, pos_table

_CLAWS = pos_table(
    ADJ="JJ JA JB JK AJ",
    NOUN="NN ND",
    PROPN="NP",
    VERB="VV",
    AUX="VB VD VH VM",
    ADV="RA RE RG RL RP RR RT AV",
    ADP="IC IF II IO IW PRP PRF",
    CCONJ="CC CJC",
    SCONJ="CS CJS CJT",
    DET="AT DA DB DD AP DT0",
    INTJ="UH ITJ",
    NUM="MC MD MF CRD ORD",
    PART="TO XX GG GE POS",
    PRON="PN PP EX",
    PUNCT="Y PU",
)
_PENN = pos_table(
    ADJ="JJ",
    NOUN="NN",
    PROPN="NNP NP",
    VERB="VB VV VH",
    AUX="MD",
    ADV="RB WRB",
    ADP="IN RP",
    CCONJ="CC",
    DET="DT PDT WDT",
    INTJ="UH",
    NUM="CD",
    PART="TO POS",
    PRON="PRP PP WP EX",
    PUNCT=". , : ( ) `` '' -L -R HYPH SENT",
    SYM="SYM $",
)


def analyse_claws(tag: str) -> TagAnalysis:
    """A tag of C5, C7 or Susanne."""
    return TagAnalysis(_pos(tag, _CLAWS), plain=bool(re.fullmatch(r"J[JABK][a-z]*|AJ0", tag)))


def analyse_penn(tag: str) -> TagAnalysis:
    """A tag of the treebank, or of TreeTagger's variant."""
    return TagAnalysis(_pos(tag, _PENN), plain=tag == "JJ")


def _pos(tag: str, table: dict[str, str]) -> str:
    return next((table[tag[:size]] for size in (4, 3, 2, 1) if tag[:size] in table), UNKNOWN)
