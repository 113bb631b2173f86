"""MSD codes, as in the Szeged treebank and magyarlanc."""

import re

from induction.core.corpus.tagsets.analysis import UNKNOWN, TagAnalysis, pos_table

_POS = pos_table(
    ADJ="A Mo",
    NOUN="N",
    PROPN="Np",
    VERB="V",
    ADV="R",
    ADP="S",
    CCONJ="C",
    SCONJ="Cs",
    DET="T",
    INTJ="I",
    NUM="M",
    PRON="P",
    SYM="O",
    PUNCT="K ! , - . : ; ?",
)


def analyse(tag: str) -> TagAnalysis:
    """A letter for each position: class, type, degree, gender, number, case, then owners."""
    if not re.fullmatch(r"[A-Z][a-z0-9-]*|\W", tag):
        return TagAnalysis(UNKNOWN)
    return TagAnalysis(
        _POS.get(tag[:2]) or _POS.get(tag[0], UNKNOWN),
        plain=tag[0] == "A" and tag[2:3] in ("", "p", "-") and not tag[6:].strip("-"),
        nominative_singular=tag[4:5] in ("", "s", "-") and tag[5:6] in ("", "n", "-"),
    )


_POSITIONS = {
    "N": "SubPOS - Num Cas - - - NumP PerP NumPd",
    "A": "SubPOS Deg - Num Cas - - - - NumP PerP NumPd",
    "P": "SubPOS Per - Num Cas",
    "V": "SubPOS Mood Tense Per Num - - - Def",
}


def msd_code(tag: str) -> str:
    """The MSD code of a word class with named features. A whole code stays as it is.

    >>> msd_code("A SubPOS=f|Deg=c|Num=s|Cas=n|NumP=none"), msd_code("Afp-sn _")
    ('Afc-sn', 'Afp-sn')
    """
    code, _space, named = tag.partition(" ")
    features = dict(re.findall(r"(\w+)=(\w)\b", named))
    if len(code) > 1 or not features:
        return code
    positions = _POSITIONS.get(code, "SubPOS").split()
    return code + "".join(features.get(name, "-") for name in positions).rstrip("-")
