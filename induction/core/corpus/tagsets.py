"""Maps each tagset to universal parts of speech, and to what makes an adjective a target."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from huwic_base.errors import BadInput
from huwic_base.i18n import gettext as _
from induction.core.corpus.languages import Language

UNKNOWN = "X"
UNIVERSAL_TAGS = (
    *("ADJ", "NOUN", "VERB", "ADV", "PROPN", "ADP", "AUX", "CCONJ", "DET"),
    *("INTJ", "NUM", "PART", "PRON", "PUNCT", "SCONJ", "SYM", UNKNOWN),
)


class TagAnalysis(NamedTuple):
    """What a tag says of its token, whatever the tagset."""

    pos: str
    plain: bool = False
    """An adjective that is positive, and neither ordinal, pronominal nor possessed."""
    nominative_singular: bool = True
    derived: bool = False
    """The lemma may be that of the word it is derived from, as a participle's verb."""
    participle: bool = False
    """The lemma is the participle's own or its verb's: treebanks differ."""

    def is_target(self, language: Language) -> bool:
        """Whether the token is an adjective that is counted in this language."""
        return self.plain and (self.nominative_singular or not language.nominative_singular_only)


def _table(**tags_by_pos: str) -> dict[str, str]:
    return {tag: pos for pos, tags in tags_by_pos.items() for tag in tags.split()}


_UD = {pos: pos for pos in UNIVERSAL_TAGS} | {"CONJ": "CCONJ"}
_FEATURE_IN_USE = re.compile(
    r"(?i)case|degree|number|numtype|prontype|person|verbform|definite|voice"
    r"|\b(nom|acc|dat|gen|pos|cmp|sup|sing|plur)\b"
)


def _ud(tag: str) -> TagAnalysis:
    """A part of speech and its features: "ADJ Case=Nom|Degree=Pos"."""
    upos, *cells = re.split(r"[ |]", tag)
    pos = _UD.get(upos.upper(), UNKNOWN)
    features = dict(cell.split("=", 1) for cell in cells if "=" in cell)
    for cell in cells if pos in ("ADJ", "NOUN", "VERB") else ():  # the words under study
        is_malformed = "=" not in cell and cell.strip("-") not in ("", "_", "None")
        # An adjective without features would be taken for a target.
        if is_malformed and (_FEATURE_IN_USE.search(cell) or (pos == "ADJ" and not features)):
            message = _("the feature “{feature}” has no “=”. Features look like Case=Nom.")
            raise BadInput(message.format(feature=cell))
    return TagAnalysis(
        pos,
        plain=pos == "ADJ"
        and features.get("Degree", "Pos") == "Pos"
        and features.keys().isdisjoint({"NumType", "PronType", "Number[psor]"}),
        nominative_singular=features.get("Case", "Nom") == "Nom"
        and features.get("Number", "Sing") == "Sing",
        participle=features.get("VerbForm", "").startswith("Part"),
    )


_EMMORPH = _table(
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


def _emmorph(tag: str) -> TagAnalysis:
    """Morphs in brackets, of which the last with a word class decides: "[/V][_Ger/N][Acc]"."""
    morphs = re.findall(r"\[([^\]]{1,100}+)\]", tag)
    classes = [morph.rpartition("/")[2].split("|") for morph in morphs]
    stems = [place for place, names in enumerate(classes) if names[0] in _EMMORPH]
    words = [place for place in stems if _EMMORPH[classes[place][0]] != "PUNCT"]
    if not words:
        return TagAnalysis("PUNCT" if stems else UNKNOWN)
    last = words[-1]
    pos = _EMMORPH[classes[last][0]]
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


_HUMOR = _table(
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
_HUMOR_PARTICIPLES = {"_OKEP", "_MIB", "_MIA", "_HATO"}


def _humor(tag: str) -> TagAnalysis:
    """Parts joined by dots, in MNSZ2's Hungarian or MNSZ1's English names: "IK.MN.NOM"."""
    parts = tag.partition("|")[0].split(".")
    superlative = "FF" in parts
    while len(parts) > 1 and parts[0] in ("FF", "IK", "Pre"):
        del parts[0]
    stem, *endings = parts
    derived = bool(endings) and endings[0] in _HUMOR_PARTICIPLES
    pos = "ADJ" if derived else _HUMOR.get(stem, UNKNOWN)
    marked = superlative or stem == "MN_NM" or re.search(r"FOK|\.PS", tag)
    return TagAnalysis(
        pos,
        plain=pos == "ADJ" and not marked,
        nominative_singular=endings[derived:] in ([], ["NOM"]),
        derived=derived,
    )


_MSD = _table(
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


def _msd(tag: str) -> TagAnalysis:
    """A letter for each position: class, type, degree, gender, number, case, then owners."""
    if not re.fullmatch(r"[A-Z][a-z0-9-]*|\W", tag):
        return TagAnalysis(UNKNOWN)
    return TagAnalysis(
        _MSD.get(tag[:2]) or _MSD.get(tag[0], UNKNOWN),
        plain=tag[0] == "A" and tag[2:3] in ("", "p", "-") and not tag[6:].strip("-"),
        nominative_singular=tag[4:5] in ("", "s", "-") and tag[5:6] in ("", "n", "-"),
    )


_MSD_POSITIONS = {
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
    positions = _MSD_POSITIONS.get(code, "SubPOS").split()
    return code + "".join(features.get(name, "-") for name in positions).rstrip("-")


def _by_prefix(table: dict[str, str], plain: str) -> Callable[[str], TagAnalysis]:
    def analyse(tag: str) -> TagAnalysis:
        known = (table[tag[:size]] for size in (4, 3, 2, 1) if tag[:size] in table)
        return TagAnalysis(next(known, UNKNOWN), plain=bool(re.fullmatch(plain, tag)))

    return analyse


_CLAWS = _table(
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
_PENN = _table(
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

_ANALYSERS: dict[str, Callable[[str], TagAnalysis]] = {
    "ud": _ud,
    "emmorph": _emmorph,
    "humor": _humor,
    "msd": _msd,
    "penn": _by_prefix(_PENN, plain="JJ"),
    "claws": _by_prefix(_CLAWS, plain="J[JABK][a-z]*|AJ0"),
}


@lru_cache(maxsize=1 << 16)
def analyse(tagset: str, tag: str) -> TagAnalysis:
    """What a tag means in a tagset. An unknown tag gives X; a malformed one raises `BadInput`.

    >>> analyse("humor", "MN.NOM").plain, analyse("humor", "MN._FOK.NOM").plain
    (True, False)
    """
    if tag == "PUNCT":  # TEI's punctuation needs no tag of the file's tagset.
        return TagAnalysis(tag)
    return _ANALYSERS[tagset](tag) if tagset in _ANALYSERS else TagAnalysis(UNKNOWN)


def recognise_tagset(tags: Iterable[str]) -> str | None:
    """The tagset that knows the most of these tags, if it knows at least a third.

    >>> recognise_tagset(["Tf", "Afp-sn", "Nn-sn"])
    'msd'
    """
    # The word class comes first in every tagset, and is enough to go by.
    distinct = set(map(_word_class, tags)) - {"", "_"}
    known = Counter(chain.from_iterable(map(_tagsets_that_know, distinct)))
    best = max(_ANALYSERS, key=known.__getitem__)
    return best if known[best] and 3 * known[best] >= len(distinct) else None


def tagset_of(tags: Mapping[str, set[str]]) -> str:
    """The tagset of these tags by column, or "". UD is preferred if it has its features."""
    universal = recognise_tagset(tags.get("upos", ()))
    if universal == "ud" and any("=" in features for features in tags.get("feats", ())):
        return "ud"
    own = recognise_tagset(tags.get("xpos", ()))
    # Many tags of other tagsets begin like one of CLAWS's, so UD outranks it.
    return (universal if own in (None, "claws") and universal else own) or ""


@lru_cache(maxsize=1 << 12)
def _word_class(tag: str) -> str:
    return re.split(r"[ |\]]", tag)[0] + "]" * tag.startswith("[")


@lru_cache(maxsize=1 << 12)
def _tagsets_that_know(tag: str) -> list[str]:
    return [tagset for tagset in _ANALYSERS if analyse(tagset, tag).pos != UNKNOWN]
