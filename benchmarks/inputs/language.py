"""A made-up language with the long tail of a real one, whose words have two senses each.

Repeating a real corpus adds no new words or pairs. Here both keep growing with the text.
"""

from collections.abc import Iterator
from functools import cached_property, partial

import numpy as np
import polars as pl
from numpy.typing import NDArray

Numbers = NDArray[np.int64]

CLASSES = 300
"""Of nouns. Each adjective and verb prefers two, and adjectives that share the first are
near-synonyms. A noun also takes the verbs of a second class."""
DIMENSIONS = 300
DOCUMENT_TOKENS = 100_000
VOCABULARY = {
    "ADJ": 200_000,
    "NOUN": 900_000,
    "VERB": 150_000,
    "ADV": 10_000,
    "PROPN": 200_000,
    "PRON": 60,
    "CCONJ": 12,
    "DET": 3,
}

# Each word of a clause, and the chance that it is there.
# An adjective's noun follows it, and a verb goes with the next noun.
_CLAUSE = [
    *(("DET", 0.6), ("ADJ", 0.35), ("NOUN", 1), ("ADV", 0.5), ("VERB", 0.95)),
    *(("DET", 0.5), ("ADJ", 0.25), ("NOUN", 0.8), (",", 0.6), ("CCONJ", 0.5), ("PROPN", 0.15)),
    *(("ADV", 0.4), ("VERB", 0.6), ("ADJ", 0.15), ("NOUN", 0.6), ("PRON", 0.5), ("ADV", 0.4)),
    *(("ADJ", 0.15), ("NOUN", 0.5), (".", 0.75)),
]
# The features and the ending of each form. The first is the commonest.
_CASES = {"Nom": "", "Acc": "t", "Ine": "ban", "Dat": "nak", "Ins": "val", "Sbl": "ra"}
_FORMS = {
    "ADJ": {
        "Case=Nom|Degree=Pos|Number=Sing": "",
        "Case=Nom|Degree=Cmp|Number=Sing": "abb",
        "Case=Ess|Degree=Pos|Number=Sing": "an",
    },
    "NOUN": {
        f"Case={case}|Number={number}": plural + ending
        for number, plural in (("Sing", ""), ("Plur", "k"))
        for case, ending in _CASES.items()
    },
    "VERB": {
        f"Mood=Ind|Number={number}|Person=3|Tense={tense}|VerbForm=Fin": past + plural
        for number, plural in (("Sing", ""), ("Plur", "nak"))
        for tense, past in (("Pres", ""), ("Past", "t"))
    },
}
_LAST_LETTER = dict(zip(VOCABULARY, "sflgmdhz", strict=True))
_ZIPF_EXPONENT = 1.1
_FREE_SHARE = 0.3
"""Of phrases, whose words pay no heed to each other."""
_SECOND_SENSE_SHARE = 0.36


class Language:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self._random = random = np.random.default_rng(seed)
        self._senses = random.integers(CLASSES, size=(2, VOCABULARY["ADJ"]))
        self._centres = random.standard_normal((CLASSES, DIMENSIONS), dtype=np.float32)

    @cached_property
    def lemmas(self) -> dict[str, pl.Series]:
        """Of each part of speech, the commonest first."""
        pairs = [onset + vowel for onset in "bdfghjklmnprstv" for vowel in "aáeéioóöőuü"]
        syllables = pl.Series(np.random.default_rng(self.seed).permutation(pairs))
        base, lemmas = len(syllables), {}
        for pos, size in VOCABULARY.items():
            ranks = np.arange(size) + (base if size > base else 0)
            parts = [
                pl.when(pl.Series(ranks >= base**place) | (place == 0))
                .then(syllables.gather(ranks // base**place % base))
                .otherwise(pl.lit(""))
                for place in range(3)
            ]
            words = pl.select(pl.concat_str([*parts, pl.lit(_LAST_LETTER[pos])])).to_series()
            lemmas[pos] = words.str.to_titlecase() if pos == "PROPN" else words
        return lemmas

    def documents(self, tokens: int) -> Iterator[pl.DataFrame]:
        """A row a token: id, form, lemma, upos, feats, and whether it ends its sentence."""
        for number in range(max(tokens // DOCUMENT_TOKENS, 1)):
            self._random = np.random.default_rng([self.seed, tokens, number])
            yield self._document(round(DOCUMENT_TOKENS / sum(share for _pos, share in _CLAUSE)))

    def vectors(self, words: int) -> Iterator[tuple[list[str], NDArray[np.float32]]]:
        """Of the commonest adjectives and nouns, a block at a time."""
        random, step = np.random.default_rng([self.seed, words]), 10_000
        for pos, count in (("ADJ", words // 5), ("NOUN", words - words // 5)):
            for start in range(0, count, step):
                ranks = np.arange(start, min(start + step, count))
                if pos == "ADJ":
                    first, second = self._centres[self._senses[:, ranks]]
                    meaning, blur = first + 0.4 * second, random.uniform(0.2, 0.9, (len(ranks), 1))
                else:
                    meaning, blur = self._centres[ranks % CLASSES], np.ones((len(ranks), 1))
                noise = random.standard_normal(meaning.shape, dtype=np.float32)
                yield self.lemmas[pos].gather(ranks).to_list(), meaning + blur.astype("f4") * noise

    def _document(self, clauses: int) -> pl.DataFrame:
        slots = []
        for place, ranks in enumerate(self._clause_ranks(clauses)):
            pos, share = _CLAUSE[place]
            is_there = self._random.random(clauses) < share
            is_there[-1] |= pos == "."
            order = np.arange(clauses) * len(_CLAUSE) + place
            slots.append(self._words(pos, ranks).with_columns(order=order).filter(is_there))
        form, last = pl.col("form"), pl.col("form") == "."
        first = last.shift(fill_value=True)
        return (
            pl.concat(slots)
            .sort("order")
            .with_columns(last=last, sentence=first.cum_sum())
            .with_columns(
                id=pl.int_range(1, pl.len() + 1).over("sentence"),
                form=pl.when(first).then(form.str.to_titlecase()).otherwise(form),
            )
        )

    def _clause_ranks(self, clauses: int) -> list[Numbers]:
        """For each place in a clause, the rank of its word in each of the clauses."""
        tags = [pos for pos, _share in _CLAUSE]
        ranks = [self._zipf(VOCABULARY.get(pos, 1), clauses, flat=15) for pos in tags]
        is_free = partial(self._random.binomial, 1, _FREE_SHARE, clauses)
        for place in (at for at, pos in enumerate(tags) if pos == "ADJ"):
            ranks[place + 1] = np.where(is_free(), ranks[place + 1], self._nouns_of(ranks[place]))
        for place in (at for at, pos in enumerate(tags) if pos == "VERB"):
            nouns = ranks[tags.index("NOUN", place)]
            ranks[place] = np.where(is_free(), ranks[place], self._verbs_of(nouns))
        return ranks

    def _nouns_of(self, adjectives: Numbers) -> Numbers:
        count = len(adjectives)
        classes: Numbers = self._senses[self._sense_numbers(count), adjectives]
        return classes + CLASSES * self._zipf(VOCABULARY["NOUN"] // CLASSES, count, flat=1)

    def _verbs_of(self, nouns: Numbers) -> Numbers:
        """Verbs come in blocks of one to a class. In its second sense, a block is rotated."""
        count, other_classes = len(nouns), self._senses[1]
        second = other_classes[nouns % len(other_classes)]
        classes = np.where(self._sense_numbers(count), second, nouns % CLASSES)
        blocks = self._zipf(VOCABULARY["VERB"] // CLASSES, count, flat=1)
        rotation = self._sense_numbers(count) * other_classes[blocks]
        verbs: Numbers = CLASSES * blocks + (classes + rotation) % CLASSES
        return verbs

    def _sense_numbers(self, count: int) -> Numbers:
        """0 for a word's first sense, and 1 for its second."""
        return self._random.binomial(1, _SECOND_SENSE_SHARE, count)

    def _words(self, pos: str, ranks: Numbers) -> pl.DataFrame:
        is_mark = pos not in VOCABULARY
        lemmas = (pl.Series([pos]) if is_mark else self.lemmas[pos]).gather(ranks)
        forms = _FORMS.get(pos, {"_": ""})
        chosen = self._zipf(len(forms), len(ranks), flat=0.1 if pos == "ADJ" else 1)
        return pl.select(
            form=lemmas + pl.Series(forms.values()).gather(chosen),
            lemma=lemmas,
            upos=pl.lit("PUNCT" if is_mark else pos),
            feats=pl.Series(forms.keys()).gather(chosen),
        )

    def _zipf(self, size: int, count: int, *, flat: float) -> Numbers:
        """Ranks below `size`, each about as likely as (rank + flat) ** -exponent."""
        power = 1 - _ZIPF_EXPONENT
        drawn = self._random.uniform((size + flat) ** power, flat**power, count)
        return np.clip((drawn ** (1 / power) - flat).astype(np.int64), 0, size - 1)
