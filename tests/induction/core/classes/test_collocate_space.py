import numpy as np

from induction.core.classes.algebra import unit
from induction.core.classes.collocate_space import MAX_CLASSED, CollocateSpace


def test_the_classes_of_a_common_word_are_those_of_all_its_collocates():
    rng, size = np.random.default_rng(0), 3 * MAX_CLASSED
    words, rows = [f"w{number}" for number in range(size)], unit(rng.normal(size=(size, 3)))
    space = CollocateSpace("en", words, rng.permutation(size), rows, rows, rng.random(size) < 0.8)
    counts, kept = rng.integers(1, 20, size), np.flatnonzero(np.arange(size) % 10)

    given = {"unknown": 99, **dict(zip(words, counts.tolist(), strict=True))}
    found = space.classes(given, 0.5, lambda word: word.endswith("0"))
    assert found == [space.words_at(kept[own]) for own in space.cut(kept, counts[kept], 0.5)]
    assert sum(map(len, found)) == MAX_CLASSED
