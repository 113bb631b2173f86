"""The tags of Universal Dependencies."""

import re

from huwic_base.errors import BadInput
from huwic_base.i18n import gettext as _
from induction.core.corpus.tagsets.analysis import UNIVERSAL_TAGS, UNKNOWN, TagAnalysis

_POS = {pos: pos for pos in UNIVERSAL_TAGS} | {"CONJ": "CCONJ"}
_FEATURE_IN_USE = re.compile(
    r"(?i)case|degree|number|numtype|prontype|person|verbform|definite|voice"
    r"|\b(nom|acc|dat|gen|pos|cmp|sup|sing|plur)\b"
)


def analyse(tag: str) -> TagAnalysis:
    """A part of speech and its features: "ADJ Case=Nom|Degree=Pos"."""
    upos, *cells = re.split(r"[ |]", tag)
    pos = _POS.get(upos.upper(), UNKNOWN)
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
