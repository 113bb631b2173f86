"""Rules for Hungarian, whose cases tell a noun's part in its clause. In doubt they find nothing."""

from typing import TYPE_CHECKING

from induction.core.corpus.collocates import CASE_ENDINGS
from induction.core.corpus.relations.grammar import Links

if TYPE_CHECKING:
    from induction.core.corpus.relations.clauses import Clauses
    from induction.core.corpus.relations.tokens import Mask, Places

_NOMINALS = ("NOUN", "PROPN", "PRON")
_TAKES_ARGUMENTS = r"(?:[óő]|tt|[lnrjzsd]t|képes|teli|szembeni|kapcsolatos)k?$"
"""The endings of participles, which most corpora tag as plain adjectives."""


def possessor(text: "Clauses") -> Links:
    """A nominative or dative before a possessed noun: "a ház ablaka", "a háznak az ablaka"."""
    is_modifier = text.tagged("ADJ", "NUM") & text.with_any("case", ["nom", ""])
    is_dative = text.with_any("case", ["dat", "gen"])
    head = text.next_of(~is_modifier)
    head[is_dative] = text.next_of(~is_modifier & ~text.tagged("DET"))[is_dative]
    is_owner = is_dative | (text.with_any("case", ["nom"]) & ~text.once(_tells_time))
    is_owner &= ~text.once(_precedes_participle)
    return Links(is_owner & text.with_any("possessor", [3])[head], head)


def subject(text: "Clauses") -> Links:
    """The only nominative that stands by itself, if the finite verb agrees with it."""
    is_nominative = text.tagged(*_NOMINALS) & text.with_any("case", ["nom"])
    is_bound = text.tagged("NOUN", "PROPN", "ADJ", "ADP", "NUM")[text.following]
    is_free = is_nominative & ~is_bound & ~text.once(_tells_time)
    finite = text.only_of(text.is_finite)
    is_plural = text.with_any("plural", [True])
    agrees = text.with_any("person", [3])[finite] & (is_plural == is_plural[finite])
    # An object of the first or second person may lack its ending: "fogja a kezem".
    may_be_object = text.with_any("possessor", [1, 2]) & text.with_any("definite", [True])[finite]
    is_subject = (text.only_of(is_free) == text.place) & agrees & ~may_be_object
    return Links(is_subject, text.once(_verb))


def direct_object(text: "Clauses") -> Links:
    """The only accusative."""
    is_accusative = text.tagged(*_NOMINALS) & text.with_any("case", ["acc"])
    is_object = text.only_of(is_accusative & ~text.once(_precedes_participle)) == text.place
    return Links(is_object, text.once(_verb))


def argument(text: "Clauses") -> Links:
    """A noun in another case, or before a postposition."""
    adposition = text.kept(text.following, text.tagged("ADP")[text.following])
    # A dative may be a possessor, or the one who must do what an infinitive says.
    is_claimed = text.count_of(text.with_any("possessor", [3]) | text.is_infinitive) > 0
    is_marked = text.with_any("case", CASE_ENDINGS) & ~(text.with_any("case", ["dat"]) & is_claimed)
    is_marked &= ~text.with_any("lower", text.grammar.non_words)[text.following]  # "kapcsolatban"
    is_argument = (is_marked | (adposition >= 0)) & ~text.with_any("key", text.grammar.time_nouns)
    return Links(is_argument, text.once(_verb), adposition)


def _verb(text: "Clauses") -> "Places":
    """The main verb, unless a participle may claim the token."""
    verb, place = text.main_verb, text.place
    converb = text.only_of(text.is_converb)
    is_across = (converb >= 0) & ((converb < verb) != (place < verb))
    is_clear = (text.count_of(text.is_converb) == 0) | is_across
    return text.kept(verb, is_clear & ~text.once(_precedes_participle))


def _precedes_participle(text: "Clauses") -> "Mask":
    """As "kertben" in "a kertben játszó gyerek". An article or a verb begins another phrase."""
    is_participle = text.tagged("ADJ") & text.matching(_TAKES_ARGUMENTS)
    return is_participle[text.next_of(is_participle | text.tagged("VERB", "AUX", "DET"))]


def _tells_time(text: "Clauses") -> "Mask":
    """As "nap" in "egy nap" and "minden nap", but not in "a nap"."""
    has_article = text.with_any("lower", ["a", "az"])[text.preceding]
    return text.with_any("key", text.grammar.time_nouns) & ~has_article
