"""Rules that go by word order alone. They look no further than the next phrase."""

from typing import TYPE_CHECKING

from induction.core.corpus.inflection import PARTICIPLE
from induction.core.corpus.relations.grammar import Links

if TYPE_CHECKING:
    from induction.core.corpus.relations.clauses import Clauses
    from induction.core.corpus.relations.tokens import Mask, Places

_GENITIVE = r"^\+?['’]s?$"


def adjective_before(text: "Clauses") -> Links:
    """An adjective just before its noun."""
    return Links(text.with_any("target", [True]) & _is_head(text)[text.following], text.following)


def adjective_beside(text: "Clauses") -> Links:
    """An adjective just after its noun, or else just before it."""
    head = text.following.copy()
    follows_noun = text.tagged("NOUN")[text.preceding]
    head[follows_noun] = text.preceding[follows_noun]
    return Links(text.with_any("target", [True]), head)


def possessor(text: "Clauses") -> Links:
    """A noun with the English genitive: "the driver's old seat"."""
    head = text.next_of(~text.tagged("ADJ"))[text.following]
    return Links(text.matching(_GENITIVE)[text.following] & _is_head(text)[head], head)


def subject(text: "Clauses") -> Links:
    """A noun phrase that opens its clause, before a finite verb."""
    verb = text.next_of(~text.tagged("ADV", "ADJ"))
    is_finite = text.is_finite & ~text.with_any("verb_form", [PARTICIPLE])
    before = _before_phrase(text)
    opens_clause = text.tagged("PUNCT", "SCONJ")[before]
    return Links(_is_bare_head(text) & opens_clause & is_finite[verb], verb)


def direct_object(text: "Clauses") -> Links:
    """The noun phrase just after a verb, unless it may be the subject of the next."""
    verb = _before_phrase(text)
    # A participle after an article or a preposition may be an attribute: "the rising prices".
    is_attribute = text.with_any("verb_form", [PARTICIPLE])
    is_attribute &= (text.tagged("DET", "ADP", "ADJ") | text.matching("^-$"))[text.preceding]
    is_subject = (text.is_finite & ~text.with_any("verb_form", [PARTICIPLE]))[text.following]
    return Links(_is_bare_head(text) & ~is_subject & ~is_attribute[verb], verb)


def argument(text: "Clauses") -> Links:
    """The noun phrase after a preposition that follows a verb."""
    adposition = _before_phrase(text)
    is_argument = _is_bare_head(text) & text.tagged("ADP")[adposition]
    return Links(is_argument, text.preceding[adposition], adposition)


def _is_head(text: "Clauses") -> "Mask":
    """The nouns, but not "bus" in "bus stop" or "driver" in "driver's seat"."""
    is_noun = text.tagged("NOUN")
    if not text.grammar.compounds_end_in_head:
        return is_noun
    continues = text.tagged("NOUN", "PROPN") | text.matching(_GENITIVE)
    return is_noun & ~continues[text.following]


def _is_bare_head(text: "Clauses") -> "Mask":
    return _is_head(text) & ~text.with_any("key", text.grammar.time_nouns)


def _before_phrase(text: "Clauses") -> "Places":
    """The token before a noun's determiners and modifiers."""
    is_inside = text.tagged("ADJ", "NUM")
    if text.grammar.compounds_end_in_head:
        is_inside |= text.tagged("NOUN", "PROPN")
    before = text.previous_of(~is_inside)
    is_determiner = text.tagged("DET") | text.with_any("lower", text.grammar.possessives)
    has_determiner = is_determiner[before]
    before[has_determiner] = text.preceding[before[has_determiner]]
    return before
