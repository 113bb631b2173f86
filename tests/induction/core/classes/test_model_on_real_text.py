from statistics import median

import pytest

from induction.core.classes import near_synonyms
from induction.core.classes.fitting import class_pairs, fit, labelled_neighbours, read_glosses
from induction.core.classes.model import ClassModel
from induction.core.classes.word_lists import DATA
from induction.core.corpus.building import build_index
from induction.core.corpus.relations.building import build_relations
from induction.core.vectors.importing import import_vectors


@pytest.fixture(scope="module")
def index(shared, tmp_path_factory):
    return build_index([shared / "data/corpus"], tmp_path_factory.mktemp("classes") / "index")


@pytest.fixture(scope="module")
def model(shared, index):
    vectors = import_vectors(shared / "data/hu-cbow300.bin", index.folder.parent / "vectors")
    return ClassModel.of_corpus(index, vectors.store.lookup)


@pytest.fixture(scope="module")
def ranking(model):
    return model.induce()


@pytest.fixture(scope="module")
def counts_of(index):
    counts = index.counts().with_spellings_joined("hu")
    row_of = {word: row for row, word in enumerate(counts.adjectives)}

    def of(adjective):
        row = counts.pairs[[row_of[adjective]]]
        return {counts.nouns[at]: count for at, count in zip(row.indices, row.data, strict=True)}

    return of


def test_well_known_ambiguous_adjectives_come_first(ranking):
    rank = {scored.adjective: rank for rank, scored in enumerate(ranking, 1)}
    assert len(ranking) > 1000
    assert all(rank[word] <= 100 for word in ["éles", "meleg", "drága", "sötét", "magas"])
    assert all(rank.get(word, 551) > 550 for word in ["politikai", "gazdasági", "jogi"])
    assert not rank.keys() & {"közötti", "levő", "szegedi", "éves", "francia", "szemű"}


def test_pronouns_and_old_spellings_are_no_words_of_their_own(ranking):
    words = {word for scored in ranking for sense in scored.senses for word in sense.members}
    assert not words & {"olyan", "ilyen", "oly", "egyik", "másik", "nyilt", "hosszu"}
    assert {"nyílt", "hosszú"} <= words


def test_senses_cover_most_use_of_the_top_words_in_few_classes(ranking, counts_of):
    def coverage(scored):
        counts = counts_of(scored.adjective)
        return sum(counts[n] for sense in scored.senses for n in sense.nouns) / sum(counts.values())

    assert median(map(coverage, ranking[:100])) >= 0.6
    assert max(sum(map(len, scored.classes)) for scored in ranking) <= 16
    [fresh] = [scored for scored in ranking if scored.adjective == "friss"]
    assert fresh.senses[0].nouns[0] == "levegő"


def test_the_weights_are_those_that_the_lists_give(index, model):
    sorting = read_glosses(DATA / "adjectives.hu.tsv")
    models = ClassModel.of_corpus(index), model
    found = fit(examples for each in models for examples in class_pairs(each, sorting))
    assert found.weights.by_sign == pytest.approx(model.scorer.weights.by_sign, abs=0.05)
    assert found.auc > 0.7
    labels = DATA / "near_synonyms.hu.tsv"
    found = fit(examples for each in models for examples in labelled_neighbours(each, labels))
    assert found.weights.by_sign == pytest.approx(near_synonyms.WEIGHTS.by_sign, abs=0.2)
    assert found.auc > 0.8


def test_antonyms_are_no_near_synonyms(ranking):
    offered = {(s.adjective, word) for found in ranking for s in found.senses for word in s.members}
    assert not offered & {("meleg", "hideg"), ("magas", "alacsony"), ("nehéz", "könnyű")}
    assert not offered & {("boldog", "boldogtalan"), ("meleg", "dohos"), ("meleg", "jéghideg")}
    assert {("veszélyes", "veszedelmes"), ("vakmerő", "merész")} <= offered


@pytest.mark.parametrize(
    ("pos", "ambiguous", "plain", "aside"),
    [
        ("NOUN", ["nap", "levél", "nyelv"], ["kisasszony", "cigaretta"], {"dolog", "szemü"}),
        ("VERB", ["tör", "emel", "hajt"], ["sóhajt", "megcsókol"], {"van", "kell"}),
    ],
)
def test_nouns_and_verbs_are_ranked_too(index, tmp_path, pos, ambiguous, plain, aside):
    ranking = ClassModel.of_corpus(build_relations(index, pos, tmp_path)).induce()
    rank = {scored.adjective: rank for rank, scored in enumerate(ranking, 1)}
    assert len(ranking) > 650
    assert all(rank[word] <= 650 for word in ambiguous)
    assert all(rank.get(word, 651) > 650 for word in plain)
    assert not rank.keys() & aside
