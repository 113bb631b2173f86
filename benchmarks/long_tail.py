"""Writes a made-up CoNLL-U corpus whose words and pairs have the long tail of real text.

    python benchmarks/long_tail.py FILE [--adjectives 6000] [--tokens 6000000] [--seed 0]

Repeating a corpus adds no new words or pairs; here both keep growing with the size. Exactly
`adjectives` adjectives have C(a) >= 20, and four times as many are rarer. Adjectives come in
groups that prefer the same nouns, as near-synonyms do, and each has a second group too.
"""

from pathlib import Path

import numpy as np
import polars as pl
import typer
from numpy.typing import NDArray

MIN_FREQ = 20
GROUP_SIZE = 5
NOUNS_PER_GROUP = 200
SENTENCES_PER_DOCUMENT = 2000
# The stem and the tags of each word of a sentence.
_SENTENCE = [
    ("det", "DET\t_\tDefinite=Def|PronType=Art"),
    ("adj", "ADJ\t_\tCase=Nom|Degree=Pos|Number=Sing"),
    ("noun", "NOUN\t_\tCase=Nom|Number=Sing"),
    ("adv", "ADV\t_\t_"),
    ("verb", "VERB\t_\tMood=Ind|Number=Sing|Person=3|Tense=Past|VerbForm=Fin"),
    ("det", "DET\t_\tDefinite=Def|PronType=Art"),
    ("noun", "NOUN\t_\tCase=Acc|Number=Sing"),
    ("conj", "CCONJ\t_\t_"),
    ("verb", "VERB\t_\tMood=Ind|Number=Plur|Person=3|Tense=Pres|VerbForm=Fin"),
    ("stop", "PUNCT\t_\t_"),
]
_VOCABULARY = {"det": 3, "noun": 400_000, "adv": 5000, "verb": 60_000, "conj": 8, "stop": 1}


def groups_of(ranks: NDArray[np.int64], adjectives: int) -> NDArray[np.int64]:
    """The first and the second group of each adjective, in two rows."""
    count = max(adjectives // GROUP_SIZE, 1)
    return np.stack([ranks % count, (ranks * 7 + ranks // count + 1) % count])


def write_corpus(
    path: Path, *, adjectives: int = 6000, tokens: int = 6_000_000, seed: int = 0
) -> None:
    """`tokens` is approximate, and is exceeded if that many adjectives need more."""
    random = np.random.default_rng(seed)
    ranks = _adjective_tokens(adjectives, tokens // len(_SENTENCE), random)
    with path.open("wb") as file:
        step = 50 * SENTENCES_PER_DOCUMENT
        for start in range(0, len(ranks), step):
            text = _sentences(ranks[start : start + step], start, adjectives, random)
            text.write_csv(file, include_header=False, quote_style="never")


def _zipf(size: int, count: int, random: np.random.Generator) -> NDArray[np.int64]:
    """Ranks below `size`, each about as likely as 1 / (rank + 1)."""
    return ((size + 1.0) ** random.random(count)).astype(np.int64) - 1


def _adjective_tokens(
    adjectives: int, sentences: int, random: np.random.Generator
) -> NDArray[np.int64]:
    rare = (MIN_FREQ - 1) * (adjectives / np.arange(adjectives, 5 * adjectives)) ** 1.8
    counts = np.concatenate([np.full(adjectives, MIN_FREQ), rare.astype(np.int64)])
    weights = 1 / np.arange(10, adjectives + 10)
    spare = max(sentences - int(counts.sum()), 0)
    counts[:adjectives] += random.multinomial(spare, weights / weights.sum())
    return random.permutation(np.repeat(np.arange(len(counts)), counts))


def _sentences(
    ranks: NDArray[np.int64], start: int, adjectives: int, random: np.random.Generator
) -> pl.DataFrame:
    count = len(ranks)
    first, second = groups_of(ranks, adjectives)
    choice = random.random(count)
    preferred = np.where(choice < 0.4, first, second) * 37 + _zipf(NOUNS_PER_GROUP, count, random)
    nouns = np.where(choice < 0.6, preferred, _zipf(_VOCABULARY["noun"], count, random))

    number = pl.int_range(start, start + count)
    opening = pl.format("# newdoc id = d{}\n", number // SENTENCES_PER_DOCUMENT)
    lines = [pl.when(number % SENTENCES_PER_DOCUMENT == 0).then(opening).otherwise(pl.lit(""))]
    for place, (stem, tags) in enumerate(_SENTENCE):
        words = {1: ranks, 2: nouns}.get(place)
        if words is None:
            words = _zipf(_VOCABULARY[stem], count, random)
        word = pl.lit(".") if stem == "stop" else pl.lit(stem) + pl.lit(pl.Series(words)).cast(str)
        lines += [pl.lit(f"{place + 1}\t"), word, pl.lit("\t"), word]
        lines.append(pl.lit(f"\t{tags}\t_\t_\t_\t_\n"))
    return pl.select(text=pl.concat_str(lines))


def main(file: Path, adjectives: int = 6000, tokens: int = 6_000_000, seed: int = 0) -> None:
    write_corpus(file, adjectives=adjectives, tokens=tokens, seed=seed)


if __name__ == "__main__":
    typer.run(main)
