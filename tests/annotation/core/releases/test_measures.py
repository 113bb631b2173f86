import numpy as np
from numpy.testing import assert_allclose

from annotation.core.formats.records import UsageRecord
from annotation.core.releases.measures import MeasureSources, PairMeasures
from induction.core.classes.collocate_space import CollocateSpace

VECTORS = {"ház": [3, 0], "kert": [3, 4], "régi": [0, 3]}


def lookup(words):
    found = [word for word in words if word in VECTORS]
    return found, np.array([VECTORS[word] for word in found], np.float32)


def usage(text, noun, source="a"):
    return UsageRecord(text, 0, text.index(" "), "", noun, "", "corpus", source, "", None)


def test_each_measure_of_known_pairs(tagged_index):
    space = CollocateSpace("hu", ["ház", "kert"], *[np.eye(2, dtype=np.float32)] * 4)
    corpus = tagged_index(a=["szép/ADJ ház/NOUN", "szép/ADJ kert/NOUN"])
    measures = PairMeasures(MeasureSources({1: 0.25}, space, lookup, [corpus], {1: True, 2: False}))
    measures.add(1, "szép", [usage("Szép ház.", "ház"), usage("szép kert", "kert")])
    measures.add(2, "Szép", [usage("Szebb régi ház", "ház"), usage("szép ház", "kert", "b")])
    measures.add(3, "új", [usage("új ló", ""), usage("új ház", "ház")])

    expected = {
        "collocate_similarity": [0.25, 0, np.nan],
        "noun_similarity": [0.6, 0.6, np.nan],
        "relation": [1, 1, np.nan],
        "case": [1, 0, np.nan],
        "word_form": [1, 0, 1],
        "word_overlap": [1 / 3, 1 / 4, 1 / 3],
        "sentence_similarity": [0.6, 0.5**0.5, np.nan],
        "length": [18, 22, 11],
        "source": [1, 0, 1],
        "frequency": np.log([3, 3, 1]),
    }
    measured = measures.by_shortcut()
    assert list(measured) == list(expected)
    assert_allclose(list(measured.values()), list(expected.values()), atol=1e-5)
