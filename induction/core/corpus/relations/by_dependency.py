"""Rules for the sentences that a corpus has parsed.

They know the labels of Universal Dependencies, of the Szeged treebank (emDep) and of spaCy.
"""

from typing import TYPE_CHECKING

from induction.core.corpus.relations.grammar import Links, words

if TYPE_CHECKING:
    from induction.core.corpus.relations.clauses import Clauses
    from induction.core.corpus.relations.tokens import Places

PREVERB = words("compound:preverb preverb")
_ADJECTIVE = words("amod amod:att att")
_POSSESSOR = words("nmod:poss poss")
_ATTRIBUTE = words("nmod nmod:att att")
_SUBJECT = words("nsubj subj")
_OBJECT = words("obj dobj obj:lvc dobj:lvc")
_ARGUMENT = words("obl obl:arg obl:mod obl:lvc iobj nmod:obl dat locy to from")


def adjective(text: "Clauses") -> Links:
    """An attribute."""
    return Links(text.labelled(_ADJECTIVE) & text.with_any("target", [True]), text.head)


def possessor(text: "Clauses") -> Links:
    """A possessor, or a bare or dative attribute of a noun with a possessive ending."""
    is_attribute = text.labelled(_ATTRIBUTE) & text.with_any("case", ["nom", "dat", "gen"])
    is_attribute &= text.with_any("possessor", [3])[text.head] & (_adposition(text) < 0)
    return Links(text.labelled(_POSSESSOR) | is_attribute, text.head)


def subject(text: "Clauses") -> Links:
    """The subject of an active verb."""
    return Links(text.labelled(_SUBJECT), _verb(text, text.head))


def direct_object(text: "Clauses") -> Links:
    """A direct object."""
    return Links(text.labelled(_OBJECT), _verb(text, text.head))


def argument(text: "Clauses") -> Links:
    """An oblique dependent. Outside Universal Dependencies, an adposition heads its noun."""
    head, adposition = text.head.copy(), _adposition(text)
    is_governed = text.tagged("ADP")[head]
    adposition[is_governed] = head[is_governed]
    head[is_governed] = text.head[head[is_governed]]
    is_argument = text.labelled(_ARGUMENT) | is_governed
    is_argument &= ~text.with_any("key", text.grammar.time_nouns)
    return Links(is_argument, _verb(text, head), adposition)


def _adposition(text: "Clauses") -> "Places":
    return text.dependent_of(text.labelled(["case"]) & text.tagged("ADP"))


def _verb(text: "Clauses", head: "Places") -> "Places":
    """The head or, where that is an auxiliary, the infinitive that it supports."""
    verb, is_auxiliary = head.copy(), text.is_auxiliary[head]
    verb[is_auxiliary] = text.main_verb[head[is_auxiliary]]
    return verb
