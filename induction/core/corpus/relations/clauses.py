"""What the rules share: a clause's verbs, and the tokens that can be words."""

from functools import cached_property

import numpy as np
import polars as pl

from induction.core.corpus.inflection import CONVERB, INFINITIVE
from induction.core.corpus.relations.tokens import NOWHERE, Mask, Places, Tokens

_REAL_LEMMA = r"^\p{L}[\p{L}\p{M}]+(?:-[\p{L}\p{M}]{2,})*$"
_CAPITAL = r"^\p{Lu}"


class Clauses(Tokens):
    """The tokens of a shard, with the verb that each clause's arguments belong to."""

    @cached_property
    def is_infinitive(self) -> Mask:
        """The infinitives."""
        return self.tagged("VERB", "AUX") & self.with_any("verb_form", [INFINITIVE])

    @cached_property
    def is_converb(self) -> Mask:
        """The adverbial participles, which have arguments and preverbs of their own."""
        return self.with_any("verb_form", [CONVERB])

    @cached_property
    def is_finite(self) -> Mask:
        """The other verbs, but not a clitic such as the "volna" of the past conditional."""
        is_other = self.is_infinitive | self.is_converb
        is_other |= self.with_any("lower", self.grammar.clitics)
        return self.tagged("VERB", "AUX") & ~is_other

    @cached_property
    def is_auxiliary(self) -> Mask:
        """The finite verbs that only support an infinitive."""
        is_listed = self.with_any("key", self.grammar.auxiliaries)
        return self.is_finite & is_listed & (self.count_of(self.is_infinitive) > 0)

    @cached_property
    def main_verb(self) -> Places:
        """The clause's only verb, not counting auxiliaries."""
        return self.only_of((self.is_finite & ~self.is_auxiliary) | self.is_infinitive)

    @cached_property
    def is_inner(self) -> Mask:
        """The tokens after the first word of their sentence."""
        is_text = self.matching(r"\w")
        before: Places = np.cumsum(is_text) - is_text
        at_start = np.maximum.accumulate(np.where(self.opens_sentence, before, 0))
        return np.asarray(before > at_start)

    @cached_property
    def is_capitalised(self) -> Mask:
        """The tokens that begin with a capital letter."""
        return self.having(pl.col("form").str.contains(_CAPITAL))

    @cached_property
    def is_name(self) -> Mask:
        """The words that are written as names, since few tagsets mark those."""
        is_name = self.is_capitalised & self.is_inner
        is_name |= self.having(pl.col("lemma").str.contains(_CAPITAL))
        # A verb after a colon or a dash may well begin with a capital.
        follows_word = self.matching(r"\w")[self.preceding]
        return is_name & (self.tagged("NOUN", "ADJ") | (self.tagged("VERB") & follows_word))

    @cached_property
    def is_word(self) -> Mask:
        """The tokens with a real lemma, other than names and auxiliaries."""
        key, form, non_words = pl.col("key"), pl.col("lower"), list(self.grammar.non_words)
        has_case = ~pl.col("case").is_in(["", "nom"])
        # Import takes the form for a lemma that is missing, and so does a tagger at a loss.
        is_false = (key == form) & (has_case | (pl.col("possessor") > 0) | pl.col("definite"))
        is_false |= (pl.col("pos") == "VERB") & key.str.contains(self.grammar.false_verbs)
        # A causative is another word than the verb that it is often lemmatised as.
        is_false |= pl.col("causative") & ~key.str.contains("[ae]t$")
        is_listed = key.is_in(non_words) | form.is_in(non_words)
        is_word = self.having(key.str.contains(_REAL_LEMMA) & ~is_false & ~is_listed)
        is_word[NOWHERE] = False
        return is_word & ~self.is_name & ~self.is_auxiliary
