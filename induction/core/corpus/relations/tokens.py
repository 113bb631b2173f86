"""A shard's tokens as arrays, on which a rule is tried for all of them at once."""

from collections.abc import Callable, Collection
from functools import cached_property
from typing import Any, Self, TypeVar

import numpy as np
import polars as pl
from numpy.typing import NDArray

from induction.core.corpus.frames import rewritten, where, word_keys
from induction.core.corpus.inflection import Inflection, inflection
from induction.core.corpus.languages import Language
from induction.core.corpus.shard import Shard
from induction.core.corpus.tagsets.registry import analyse

Mask = NDArray[np.bool_]
Places = NDArray[np.signedinteger[Any]]
_Found = TypeVar("_Found")

NOWHERE = -1
"""The place of a token that was not found. It indexes the mark that follows the last token."""

_END_MARK = {"form": ".", "lemma": ".", "pos": "PUNCT"}
_QUOTES = ['"', "„", "”", "“", "«", "»", "'", "’"]
_TAG_SCHEMA = pl.Schema({**Inflection.__annotations__, "target": bool})


class Tokens:
    """Every array has an element for each token, and a last one for `NOWHERE`.

    A clause runs between punctuation marks and conjunctions. Only `head` leaves its clause.
    """

    def __init__(self, shard: Shard, language: Language) -> None:
        self.grammar = language.grammar
        tagset, written = shard.tagset, [tag.written for tag in shard.tags]
        rows = [(*inflection(tagset, t), analyse(tagset, t).is_target(language)) for t in written]
        tags = pl.DataFrame(rows, _TAG_SCHEMA, orient="row")
        words = shard.words()
        words = words.hstack(tags[words["tag"]])
        words = pl.concat([words, pl.DataFrame(_END_MARK)], how="diagonal").rechunk()
        # Some treebanks write a verb with its preverb as "be+jelent".
        lemmas = rewritten(words, "lemma", "+", pl.col("lemma").str.replace(r"\b\+\b", ""))["lemma"]
        self.words = words.with_columns(key=word_keys(lemmas), lower=word_keys(words["form"]))
        """The distinct words, with their `Inflection`, lemma `key` and `lower`-case form."""
        self.word_ids = np.append(shard.word_numbers(), words.height - 1).astype(np.intp)
        self.place: Places = np.arange(len(self.word_ids))
        self.opens_sentence = np.zeros(len(self.place), bool)
        self.opens_sentence[shard.starts] = True
        self._pos_names = words["pos"].unique().to_list()
        pos_numbers = words["pos"].cast(pl.Enum(self._pos_names)).to_physical()
        self._pos_numbers = pos_numbers.to_numpy().take(self.word_ids)
        self._shard = shard
        self._found: dict[object, Any] = {}

    def once(self, rule: Callable[[Self], _Found]) -> _Found:
        """What a rule gives for these tokens, kept for all who ask. Do not change it in place."""
        if rule not in self._found:
            self._found[rule] = rule(self)
        found: _Found = self._found[rule]
        return found

    def having(self, condition: pl.Expr) -> Mask:
        """The tokens whose row in `words` meets the condition."""
        return where(self.words, condition).take(self.word_ids)

    def with_any(self, column: str, values: Collection[object]) -> Mask:
        """The tokens that have one of these values in a column of `words`."""
        return self.having(pl.col(column).is_in(list(values)))

    def tagged(self, *parts_of_speech: str) -> Mask:
        """The tokens of these universal parts of speech."""
        # Rules ask this often, and comparing bytes takes a tenth of the time that strings do.
        wanted = [number for number, pos in enumerate(self._pos_names) if pos in parts_of_speech]
        return np.isin(self._pos_numbers, np.array(wanted, np.uint8), kind="sort")

    def matching(self, pattern: str) -> Mask:
        """The tokens in whose lower-case form the pattern is found."""
        return self.having(pl.col("lower").str.contains(pattern))

    def column(self, name: str, places: Places) -> pl.Series:
        """A column of `words` for the tokens at these places."""
        return self.words[name].gather(self.word_ids[places])

    @cached_property
    def opens_clause(self) -> Mask:
        """The first token of each clause. A mark or conjunction opens the one after it."""
        is_mark = self.tagged("PUNCT") | self.matching(r"^[^\w%§]+$")
        joins = self.tagged("CCONJ", "SCONJ")
        joins &= ~self.with_any("lower", self.grammar.inner_conjunctions | self.grammar.preverbs)
        return self.opens_sentence | joins | (is_mark & ~self.with_any("form", _QUOTES))

    @cached_property
    def clause(self) -> Places:
        """The number of each token's clause."""
        return np.cumsum(self.opens_clause)

    @cached_property
    def following(self) -> Places:
        """The next token."""
        return self.kept(self.place + 1, ~np.append(self.opens_clause[1:], True))

    @cached_property
    def preceding(self) -> Places:
        """The token before."""
        return self.kept(self.place - 1, ~self.opens_clause)

    @cached_property
    def head(self) -> Places:
        """The token's head, where the corpus has dependencies."""
        if not self._shard.labels:
            return np.full(len(self.place), NOWHERE)
        offsets = np.append(self._shard.dependencies()[0], 0)
        heads = (self.place + offsets).clip(NOWHERE, self.place[-1])
        return self.kept(heads, (offsets != 0) & (self._sentence[heads] == self._sentence))

    @cached_property
    def is_parsed(self) -> Mask:
        """The tokens of the sentences that have dependencies."""
        if not self._shard.labels:
            return np.zeros(len(self.place), bool)
        return np.isin(self._sentence, self._sentence[self.head != NOWHERE])

    def labelled(self, labels: Collection[str]) -> Mask:
        """In a shard with dependencies, the tokens that have one of these lower-case labels."""
        is_wanted = np.array([label.lower() in labels for label in self._shard.labels])
        return np.append(is_wanted[self._shard.dependencies()[1]], False)

    def dependent_of(self, mask: Mask) -> Places:
        """One of the token's dependents that are in the mask."""
        found = np.full(len(self.place), NOWHERE)
        np.maximum.at(found, self.head[mask], self.place[mask])
        found[NOWHERE] = NOWHERE
        return found

    def next_of(self, mask: Mask) -> Places:
        """The nearest later token that is in the mask."""
        is_stop = mask | self.opens_clause
        stops = np.flatnonzero(is_stop)
        found = np.append(self.kept(stops, ~self.opens_clause[stops]), NOWHERE)
        return found.take(np.cumsum(is_stop))

    def previous_of(self, mask: Mask) -> Places:
        """The nearest earlier token that is in the mask."""
        is_stop = mask | self.opens_clause
        stops = np.flatnonzero(is_stop)
        found = np.append(NOWHERE, self.kept(stops, mask[stops]))
        return self.kept(found.take(np.cumsum(is_stop) - is_stop), ~self.opens_clause)

    def count_of(self, mask: Mask) -> Places:
        """How many tokens of the clause are in the mask."""
        return self._count_by_clause(np.flatnonzero(mask)).take(self.clause)

    def only_of(self, mask: Mask) -> Places:
        """The token of the clause that is in the mask, if there is just one."""
        places, found = np.flatnonzero(mask), np.full(self.clause[-1] + 1, NOWHERE)
        found[self.clause[places]] = places
        return self.kept(found, self._count_by_clause(places) == 1).take(self.clause)

    @staticmethod
    def kept(places: Places, mask: Mask) -> Places:
        """The places, with `NOWHERE` outside the mask."""
        return np.where(mask, places, NOWHERE)

    @cached_property
    def _sentence(self) -> Places:
        return np.cumsum(self.opens_sentence, dtype=np.int32)

    def _count_by_clause(self, places: Places) -> Places:
        return np.bincount(self.clause[places], minlength=self.clause[-1] + 1)
