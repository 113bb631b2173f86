import pytest

from induction.core.classes.model import ClassModel
from induction.core.corpus.building import build_index
from induction.core.vectors.importing import import_vectors


@pytest.fixture(scope="module")
def index(shared, tmp_path_factory):
    return build_index([shared / "data/corpus"], tmp_path_factory.mktemp("classes") / "index")


@pytest.fixture(scope="module")
def ranking(shared, index):
    vectors = import_vectors(shared / "data/hu-cbow300.bin", index.folder.parent / "vectors")
    return ClassModel.of_corpus(index, vectors.store.lookup).induce()


def test_well_known_ambiguous_adjectives_come_first(ranking):
    rank = {scored.adjective: rank for rank, scored in enumerate(ranking, 1)}
    assert len(ranking) > 1000
    assert all(rank[word] <= 100 for word in ["éles", "meleg", "drága", "sötét", "magas"])
    assert all(rank[word] > 550 for word in ["politikai", "gazdasági", "jogi"])
    assert not rank.keys() & {"közötti", "levő", "szegedi", "éves", "francia", "szemű"}


def test_every_sense_has_substitutes_of_its_own_and_attested_nouns(index, ranking):
    seen = index.pair_counts(scored.adjective for scored in ranking)
    for scored in ranking:
        others = [m for sense in scored.senses for m in sense.members if m != scored.adjective]
        assert len(set(others)) == len(others)
        for sense in scored.senses:
            assert scored.adjective in sense.members
            assert len(sense.members) >= 2
            assert len(sense.nouns) >= 2
            assert set(sense.nouns) <= seen[scored.adjective].keys()


def test_antonyms_are_no_near_synonyms(ranking):
    offered = {(s.adjective, word) for found in ranking for s in found.senses for word in s.members}
    assert not offered & {("meleg", "hideg"), ("magas", "alacsony"), ("nehéz", "könnyű")}
    assert ("drága", "értékes") in offered
