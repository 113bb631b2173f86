"""The part of a language's profile that finds the relations of nouns and verbs.

Every command loads the profiles, so neither this module nor the rules import NumPy.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from induction.core.corpus.relations.clauses import Clauses
    from induction.core.corpus.relations.tokens import Mask, Places


class Links(NamedTuple):
    """What a rule found, with an element for each token of a shard."""

    is_dependent: "Mask"
    head: "Places"
    adposition: "Places | None" = None
    """For an argument: where its adposition is. Without one, its case marks it."""


class Relation(NamedTuple):
    """A relation, with the rules that find it in a sentence without dependencies and with them.

    `name` is a key of `collocates.RELATIONS`, and says what the dependent is to its head. If
    "NAME_of" is a key too, the head is also the dependent's collocate.
    """

    name: str
    rule: Callable[["Clauses"], Links]
    parsed_rule: Callable[["Clauses"], Links]


@dataclass(frozen=True)
class Grammar:
    """A language's relations, and the closed lists of words that rules go by."""

    relations: tuple[Relation, ...]
    non_words: frozenset[str]
    """Lemmas or forms of copulas, and of function words that taggers take for nouns."""
    time_nouns: frozenset[str]
    """Nouns that tell the time without a marker, and so look like a subject or an object."""
    auxiliaries: frozenset[str] = frozenset()
    """Verbs that leave their arguments to the infinitive of their clause, if it has one."""
    inner_conjunctions: frozenset[str] = frozenset()
    """Conjunctions that do not begin a clause."""
    possessives: frozenset[str] = frozenset()
    """Pronouns that stand where an article would."""
    light_verbs: frozenset[str] = frozenset()
    """Verbs that have little meaning of their own in set phrases: "take part"."""
    negating_affix: str = "^$"
    """Matches the adjectives that look like the negation of another."""
    false_verbs: str = "^$"
    """Matches the lemmas that taggers make up for the verb forms that they do not know."""
    compounds_end_in_head: bool = False
    preverbs: frozenset[str] = frozenset()
    adverbial_preverbs: frozenset[str] = frozenset()
    """Preverbs that are also adverbs, pronouns or postpositions."""
    preverb_spellings: Mapping[str, str] = field(default_factory=dict, hash=False)
    prefixed_auxiliaries: frozenset[str] = frozenset()
    """An auxiliary with a preverb of its own. Any other preverb beside it is the infinitive's."""
    clitics: frozenset[str] = frozenset()
    """What may stand between a preverb and its verb."""


def words(text: str) -> frozenset[str]:
    """The words of a list that is written with spaces."""
    return frozenset(text.split())
