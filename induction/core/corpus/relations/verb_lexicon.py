"""The verbs of a corpus as its tagger gave them, which tell what a verb with a preverb is."""

from collections import Counter
from functools import cache, partial

import numpy as np
import polars as pl

from huwic_base.progress import Progress
from induction.core.corpus.collocates import VERB
from induction.core.corpus.frames import word_keys
from induction.core.corpus.index import CorpusIndex
from induction.core.corpus.pair_writing import summed
from induction.core.corpus.shard import Shard
from induction.core.corpus.spellings import spelling_key
from induction.core.corpus.threads import map_in_threads

_SHORTEST_VERB = 2
_MIN_JOINED_SHARE = 1 / 400
"""An adverb is a preverb if this share of the verb's count has the two written as one."""


class VerbLexicon:
    """Knows how common each verb is, and the usual lemma of each form that has a preverb."""

    def __init__(self, index: CorpusIndex, progress: Progress) -> None:
        self._grammar, self._language = index.language.grammar, index.language.code
        self._preverbs = tuple(self._grammar.preverbs | self._grammar.adverbial_preverbs)
        self._freq: Counter[str] = Counter()
        for lemma, count in index.frequency_list(VERB).items():
            self._freq[spelling_key(lemma.replace("+", ""), self._language)] += count
        self._lemma_of: dict[str, str] = {}
        if self._preverbs:
            tallies = map_in_threads(
                partial(self._prefixed_forms, progress=progress), index.shards()
            )
            forms = summed(tallies, "form", "lemma").sort("count", maintain_order=True)
            self._lemma_of = dict(forms.select("form", "lemma").iter_rows())
        self.joined = cache(self._joined)

    def usual(self, verb: str) -> str:
        """The verb with the usual spelling of its preverb: "föltűnik" is "feltűnik"."""
        for variant, usual in self._grammar.preverb_spellings.items():
            stem = verb.removeprefix(variant)
            if stem == verb or len(stem) < _SHORTEST_VERB:  # "belép" is not "belé" and "p"
                continue
            if self._count(stem) or self._count(usual + stem) >= max(self._count(verb), 1):
                return usual + stem
        return verb

    def _joined(self, preverb: str, verb: str, form: str) -> str | None:
        """The lemma of the two together, or None if they are not one word."""
        usual = self._grammar.preverb_spellings.get(preverb, preverb)
        if verb.startswith((preverb, usual)) and not form.startswith((preverb, usual)):
            return self.usual(verb)  # The corpus has joined them.
        # "jelent meg" is often lemmatised as "jelent", but "megjelent" as "megjelenik".
        candidates = [usual + verb, preverb + verb, self._lemma_of.get(usual + form, "")]
        prefixed = (each for each in candidates if each.startswith((preverb, usual)))
        lemma = max(prefixed, key=self._count)
        if preverb in self._grammar.preverbs:
            is_word = self._count(lemma) > 0 or not self._has_preverb(verb)
        else:
            is_word = self._count(lemma) > _MIN_JOINED_SHARE * self._count(verb)
        return self.usual(lemma) if is_word else None

    def _has_preverb(self, verb: str) -> bool:
        return any(verb.startswith(p) and self._count(verb[len(p) :]) for p in self._preverbs)

    def _count(self, verb: str) -> int:
        return self._freq[spelling_key(verb, self._language)]

    def _prefixed_forms(self, shard: Shard, progress: Progress) -> pl.DataFrame:
        progress.advance(0)  # so that it can be cancelled
        words = shard.words()
        counts = np.bincount(shard.word_numbers(), minlength=words.height)
        verbs = words.with_columns(count=counts).filter(pos=VERB)
        lemmas = word_keys(verbs["lemma"]).str.replace("+", "", literal=True)
        verbs = verbs.select("count", form=word_keys(verbs["form"]), lemma=lemmas)
        return verbs.filter(pl.col("form").str.contains(f"^(?:{'|'.join(self._preverbs)})"))
