"""What each tagset says of a token's inflection, as far as finding relations needs it."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

FINITE, INFINITIVE, CONVERB, PARTICIPLE = "fin", "inf", "conv", "part"


class Inflection(NamedTuple):
    """A token's endings. What a tag does not tell is empty, 0 or false."""

    case: str = ""
    """As in Universal Dependencies, in lower case."""
    plural: bool = False
    possessor: int = 0
    """The person of a possessive ending."""
    verb_form: str = ""
    person: int = 0
    definite: bool = False
    """A verb agrees with a definite object."""
    causative: bool = False


_CASE_ALIASES = {"sub": "sbl", "subl": "sbl", "supe": "sup", "transl": "tra", "fac": "tra"}
_UD_VERB_FORMS = {"Fin": FINITE, "Inf": INFINITIVE, "Conv": CONVERB, "Trans": CONVERB}


def _case(name: str) -> str:
    return _CASE_ALIASES.get(name.lower(), name.lower())


def _first(pattern: str, tag: str) -> str:
    """What the pattern's group first matches in the tag, or else ""."""
    found = re.search(pattern, tag)
    return found[1] if found else ""


def _ud(tag: str) -> Inflection:
    features = dict(re.findall(r"([^ |=]+)=([^ |]+)", tag))
    verb_form = features.get("VerbForm", "")
    return Inflection(
        _case(features.get("Case", "")),
        features.get("Number") == "Plur",
        int(_first(r"Person\[psor\]=([123])", tag) or 0),
        _UD_VERB_FORMS.get(verb_form, PARTICIPLE) if verb_form else "",
        int(_first(r"Person=([123])", tag) or 0),
        features.get("Definite") == "Def",
        features.get("Voice") == "Cau",
    )


_CASES = "nom|acc|dat|ins|cau|transl|fac|ter|ine|ill|ela|supe?|subl?|del|ade|all|abl|temp?|ess|for"


def _emmorph(tag: str) -> Inflection:
    person = _first(r"Def\.([123](?:Sg|Pl))", tag)
    marks = {"[Inf": INFINITIVE, "AdvPtcp": CONVERB, "AdvPerfPtcp": CONVERB, "Ptcp": PARTICIPLE}
    return Inflection(
        _case(_first(rf"(?i).*\[({_CASES})(?:For:[^\]]*)?\]", tag)),
        "[Pl" in tag or person.endswith("Pl"),
        int(_first(r"Poss\.([123])", tag) or 0),
        next((form for mark, form in marks.items() if mark in tag), ""),
        int(person[:1] or 0),
        ".Def." in tag,
        "_Caus" in tag,
    )


def _humor(tag: str) -> Inflection:
    """A verb ends as in "IGE.TMe3" or, in English names, "V.TMs3": definite, past, singular, 3."""
    tag = tag.partition("|")[0]
    ending = _first(r"\.([TI]?[MFP]?[etsp][123])$", tag)
    marks = {".IN[FR]": INFINITIVE, "HIN": CONVERB, "_OKEP|MI[FBA]": PARTICIPLE}
    return Inflection(
        _case(_first(rf"(?i)\.({_CASES})$", tag)),
        bool(re.search(r"\.PL|\.PS\w+i", tag)) or ending[-2:-1] in ("t", "p"),
        int(_first(r"\.PS[etsp]([123])", tag) or 0),
        next((form for mark, form in marks.items() if re.search(mark, tag)), ""),
        int(ending[-1:] or 0),
        ending.startswith("T"),
        "_MUV" in tag,
    )


_MSD_CASES = {
    "n": "nom",
    "a": "acc",
    "g": "gen",
    "d": "dat",
    "i": "ins",
    "c": "cau",
    "y": "tra",
    "2": "ine",
    "x": "ill",
    "e": "ela",
    "p": "sup",
    "s": "sbl",
    "h": "del",
    "3": "ade",
    "t": "all",
    "b": "abl",
    "9": "ter",
}


def _msd(tag: str) -> Inflection:
    """Noun: "Nn-sa---s3". Verb: "Vmis3s---y". An adjective or pronoun has one more place."""
    tag = tag.ljust(12, "-")
    if tag[0] == "V":
        person = int(tag[4]) if tag[4] in "123" else 0
        verb_form = INFINITIVE if tag[2] == "n" else FINITE
        return Inflection("", tag[5] == "p", 0, verb_form, person, tag[9] == "y", tag[1] == "s")
    if tag[0] in "NAP":
        number, case = (tag[3], tag[4]) if tag[0] == "N" else (tag[4], tag[5])
        possessor = int(_first(r"^N.{7}[sp]([123])", tag) or 0)
        return Inflection(_MSD_CASES.get(case, case.strip("-")), number == "p", possessor)
    return Inflection(verb_form=CONVERB if tag.startswith("Rv") else "")


def _english(tag: str) -> Inflection:
    """Penn and CLAWS both end a participle's tag in G or N."""
    return Inflection(verb_form=PARTICIPLE if re.match(r"V\w[GN]", tag) else "")


_READERS: dict[str, Callable[[str], Inflection]] = {
    "ud": _ud,
    "emmorph": _emmorph,
    "humor": _humor,
    "msd": _msd,
    "penn": _english,
    "claws": _english,
}


@lru_cache(maxsize=1 << 16)
def inflection(tagset: str, tag: str) -> Inflection:
    """The inflection that a tag shows. A tag of no known tagset shows none.

    >>> inflection("emmorph", "[/N][Poss.3Sg][Subl]")[:3]
    ('sbl', False, 3)
    """
    return _READERS[tagset](tag) if tagset in _READERS else Inflection()
