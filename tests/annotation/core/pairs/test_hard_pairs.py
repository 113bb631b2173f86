from collections import Counter
from statistics import mean

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotation.core.pairs.aims import AIMS
from annotation.core.pairs.bands import Shortfall, band_of
from annotation.core.pairs.drawing import PairDraw
from annotation.core.pairs.hard_pairs import Collocates, HardPairs
from annotation.core.pairs.matching import WantedMix, plan_items
from annotation.core.pairs.recipe import Recipe, TopUp
from annotation.core.pairs.usage_reader import UsageReader
from induction.core.classes.algebra import unit
from tests.annotation.core.pairs.test_drawing import (
    adjective,
    draw,
    nouns,
    sentences_for,
    space_of,
    usages_of,
)
from tests.annotation.core.pairs.test_matching import cases


def senses_apart(gap, size=20):
    """A space in which the nouns of sense x are shifted by `gap` one way, and those of y back."""
    noise = np.random.default_rng(0).normal(size=(2 * size, 20))
    noise[:, 0] += np.repeat([gap, -gap], size)
    return space_of(dict(zip(nouns("x", size) + nouns("y", size), noise, strict=True)))


def gap_between_labels(items):
    same, different = (
        mean(item.similarity for item in items if item.presupposed == label)
        for label in ("same", "different")
    )
    return same - different


@pytest.fixture
def words(tagged_index):
    adjectives = [adjective(f"a{number}", (12 + number, 20)) for number in range(9)]
    text = sentences_for(*adjectives)
    return adjectives, tagged_index(novels=text[::2], news=text[1::2])


def test_similarity_tells_the_label_in_the_papers_draw_only(words):
    space = senses_apart(2)
    hard, _yields = draw(*words, space, difficulty="hard")
    assert len(hard) == 90
    assert abs(gap_between_labels(hard)) < 0.04
    assert max(item.similarity for item in hard) <= AIMS["ADJ"].max_similarity
    assert gap_between_labels(draw(*words, space, difficulty="any")[0]) > 0.2


def test_a_narrow_inventory_gives_all_its_pairs_as_hard_as_they_can_be(words):
    adjectives, index = words
    space = senses_apart(9)
    drawing = PairDraw(adjectives, UsageReader({"hu": index}, Recipe()), space)
    hard, easy = list(drawing), draw(*words, space, difficulty="any")[0]
    assert drawing.is_narrow
    assert len(hard) == len(easy) == 90
    assert gap_between_labels(hard) < gap_between_labels(easy)


def test_a_narrow_adjective_among_wide_ones_is_told_why_it_has_no_more(tagged_index):
    adjectives = [adjective("wide", (20, 20)), adjective("wider", (20, 20)), adjective("narrow")]
    space = senses_apart(2)
    space.vectors[[1, 21]] = space.vectors[[0, 20]]
    index = tagged_index(text=sentences_for(*adjectives))
    _items, yields = draw(adjectives, index, space, difficulty="hard", different_percent=0)
    assert (yields["narrow"].same, yields["narrow"].limit) == (0, "similarity")


def test_a_hard_draw_keeps_a_quota_and_follows_the_seed(words):
    def drawn(seed):
        return draw(*words, senses_apart(2), difficulty="hard", quotas={"novels": 25}, seed=seed)[0]

    sources = Counter(usage.source for usage in usages_of(drawn(1)))
    assert sources.total() > 120
    assert sources["novels.conllu"] <= sources.total() / 4
    assert drawn(1) == drawn(1) != drawn(2)


def test_a_top_up_fills_each_band_and_stops(words):
    adjectives, index = words
    shortfall = Shortfall([("same", -0.15)] * 5 + [("different", 0.15)] * 2 + [("same", 0.95)])
    reader = UsageReader({"hu": index}, Recipe())
    drawing = PairDraw(
        adjectives, reader, senses_apart(2), top_up=TopUp(decoys=0), shortfall=shortfall
    )
    added = Counter((item.presupposed, band_of(item.similarity)) for item in drawing)
    assert added == {("different", -2): 5, ("same", 1): 2}
    assert shortfall.lacking() == {("different", 9): 1}


@given(cases(), st.randoms())
def test_no_plan_repeats_a_noun_or_crosses_a_suspended_distinction(case, rng):
    sizes, distinctions, wanted = case
    senses = np.repeat(range(len(sizes)), sizes)
    vectors = unit(np.random.default_rng(rng.randrange(99)).normal(size=(len(senses), 5)))
    vectors[: rng.randrange(2)] = np.nan
    cosines = vectors @ vectors.T
    collocates = Collocates(senses, cosines, cosines, cosines, cosines > 0)

    def planner():
        return HardPairs(collocates, [0.0] * len(senses), distinctions, AIMS["ADJ"])

    exact = plan_items(sizes, distinctions, wanted, rng)
    plans = [
        planner().nearest(exact),
        planner().matched(wanted),
        planner().filling({("same", 0): 2, ("different", -1): 2}, 2, 1),
    ]
    for plan in plans:
        assert len({noun for edge in plan for noun in edge}) == 2 * len(plan)
        assert all(
            senses[a] == senses[b] or (senses[a], senses[b]) in distinctions for a, b in plan
        )
    assert sorted((senses[a], senses[b]) for a, b in plans[0]) == sorted(exact)
    same = sum(senses[a] == senses[b] for a, b in plans[1])
    assert same <= wanted.same
    assert len(plans[1]) - same <= wanted.different
    assert wanted.allows(WantedMix(same, len(plans[1]) - same))


def test_a_verb_s_labels_are_matched_in_their_lemmas_and_relations():
    """Collocates 0 to 3 are of one sense. All pairs are equally alike in the space."""
    senses, alike = np.array([0, 0, 0, 0, 1, 1]), np.zeros((6, 6))
    of_lemmas = np.full((6, 6), 0.6)
    of_lemmas[0, 1], of_lemmas[1, 2], of_lemmas[0, 4:], of_lemmas[3, 5] = 1, 0.1, 0.1, 0.1
    share_relation = np.zeros((6, 6), bool)
    share_relation[1, 2] = share_relation[3, 4:] = True
    collocates = Collocates(senses, alike, alike, of_lemmas, share_relation)
    planner = HardPairs(collocates, [0.0] * 6, {(0, 1): 1.0}, AIMS["VERB"])
    assert planner.matched(WantedMix(1, 1)) == [(1, 2), (3, 5)]
