"""Joins a separated preverb to its verb: "tűnik fel" and "fel kell tűnnie" are "feltűnik"."""

from typing import NamedTuple

import numpy as np
import polars as pl

from induction.core.corpus.relations.by_dependency import PREVERB
from induction.core.corpus.relations.clauses import Clauses
from induction.core.corpus.relations.tokens import NOWHERE, Mask, Places
from induction.core.corpus.relations.verb_lexicon import VerbLexicon

MAX_DISTANCE = 40
"""How many tokens apart a word may be from its preverb or its collocate."""


class JoinedLemmas(NamedTuple):
    """The lemma of each token of a shard, with verbs and their preverbs joined."""

    keys: pl.Series
    preverb: Places
    """Where a verb's separated preverb is."""
    is_doubtful: Mask
    """The verbs that may or may not have a preverb, so that their lemma is not known."""


def joined_lemmas(text: Clauses, lexicon: VerbLexicon) -> JoinedLemmas:
    """Gives each separated preverb to its verb."""
    grammar = text.grammar
    keys = _usual_keys(text, lexicon).gather(text.word_ids)
    preverb_of = np.full(len(text.place), NOWHERE)
    if not grammar.preverbs:
        return JoinedLemmas(keys, preverb_of, np.zeros(len(keys), bool))

    owner, is_certain = _owners(text)
    preverbs = np.flatnonzero(owner >= 0)
    verbs = owner[preverbs]
    found = text.column("lower", preverbs), keys.gather(verbs), text.column("lower", verbs)
    joined = pl.Series(map(lexicon.joined, *found), dtype=pl.String)
    is_joined = joined.is_not_null().to_numpy()
    # An adverb that makes no word with the verb is only an adverb.
    counts = is_joined | text.with_any("lower", grammar.preverbs)[preverbs]
    claims = np.bincount(verbs[counts], minlength=len(owner))
    taken = is_joined & is_certain[preverbs] & (claims[verbs] == 1)
    preverb_of[verbs[taken]] = preverbs[taken]
    keys = keys.scatter(verbs[taken], joined.filter(taken))
    return JoinedLemmas(keys, preverb_of, (claims > 0) & (preverb_of == NOWHERE))


def _usual_keys(text: Clauses, lexicon: VerbLexicon) -> pl.Series:
    keys = text.words["key"].clone()
    variants = "|".join(text.grammar.preverb_spellings)
    if not variants:
        return keys
    rows = ((text.words["pos"] == "VERB") & keys.str.contains(f"^(?:{variants})")).arg_true()
    return keys.scatter(rows, pl.Series(map(lexicon.usual, keys.gather(rows)), dtype=pl.String))


def _owners(text: Clauses) -> tuple[Places, Mask]:
    """For each token that may be a preverb, its verb, and whether its place leaves no doubt."""
    grammar = text.grammar
    is_verb = text.is_finite | text.is_infinitive | text.is_converb
    is_solid = ~text.with_any("lower", grammar.clitics)
    before, after = text.previous_of(is_solid), text.next_of(is_solid)
    is_plain = text.with_any("lower", grammar.preverbs)
    is_listed = is_plain | text.with_any("lower", grammar.adverbial_preverbs)
    # Just after a verb it is a preverb, even if it is tagged as the pronoun "ki" or as "meg", and.
    is_preverb = is_listed & (text.tagged("ADV", "PART") | is_verb[before])

    earlier = text.previous_of(is_verb)
    owner = np.where(earlier >= 0, earlier, text.next_of(is_verb))
    is_beside = (owner == before) | (owner == after)
    is_certain = is_beside | ((earlier >= 0) & (is_plain | (after == NOWHERE)))
    is_preverb &= is_plain | is_beside | (earlier >= 0)
    if text.is_parsed.any():
        owner = np.where(text.is_parsed, text.head, owner)
        is_preverb = np.where(text.is_parsed, text.labelled(PREVERB), is_preverb)
        is_certain |= text.is_parsed
    # In "meg van írva", the preverb is not the copula's.
    is_copula = text.with_any("key", grammar.non_words) & ~text.is_auxiliary
    is_preverb &= ~(is_copula[owner] & (text.count_of(text.is_converb) > 0))

    supported = np.flatnonzero(is_preverb & text.is_auxiliary[owner])
    together = text.column("lower", supported) + text.column("key", owner[supported])
    climbed = supported[~together.is_in(list(grammar.prefixed_auxiliaries)).to_numpy()]
    first_infinitive = text.next_of(text.is_infinitive)[climbed]
    last_infinitive = text.previous_of(text.is_infinitive)[climbed]
    owner[climbed] = np.where(first_infinitive >= 0, first_infinitive, last_infinitive)
    is_certain[climbed] &= text.count_of(text.is_infinitive)[climbed] == 1
    return text.kept(owner, is_preverb), is_certain & (abs(owner - text.place) <= MAX_DISTANCE)
