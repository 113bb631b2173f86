import random
from collections import Counter
from functools import cache
from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from annotation.core.formats.labels import LabelMix
from annotation.core.pairs.matching import WantedMix, plan_items


def mixes_by_brute_force(sizes, distinctions):
    """Of every way to pair single nouns."""

    @cache
    def mixes(nouns):
        if not nouns:
            return {LabelMix(0, 0)}
        first, rest = nouns[0], nouns[1:]
        found = set(mixes(rest))
        for place, second in enumerate(rest):
            if first == second or (first, second) in distinctions:
                for same, different in mixes(rest[:place] + rest[place + 1 :]):
                    found.add(LabelMix(same + (first == second), different + (first != second)))
        return found

    return mixes(tuple(sense for sense, size in enumerate(sizes) for _noun in range(size)))


@st.composite
def cases(draw):
    sizes = draw(st.lists(st.integers(0, 5), min_size=1, max_size=4))
    edges = combinations(range(len(sizes)), 2)
    distinctions = {edge: draw(st.floats(0, 1)) for edge in edges if draw(st.integers(0, 3))}
    first = draw(st.sampled_from(["", "", "same", "different"]))
    return sizes, distinctions, WantedMix(draw(st.integers(0, 4)), draw(st.integers(0, 7)), first)


@settings(max_examples=250)
@given(cases())
def test_the_matching_is_as_good_as_brute_force(case):
    sizes, distinctions, wanted = case
    plan = plan_items(sizes, distinctions, wanted, random.Random(0))

    used = Counter(sense for edge in plan for sense in edge)
    assert all(used[sense] <= size for sense, size in enumerate(sizes))
    assert all(a == b or (a, b) in distinctions for a, b in plan)
    within = [
        mix
        for mix in mixes_by_brute_force(sizes, distinctions)
        if mix.same <= wanted.same and mix.different <= wanted.different and wanted.allows(mix)
    ]
    same = sum(a == b for a, b in plan)
    assert (same, len(plan) - same) == max(within, key=wanted.preference)


def test_a_confident_pair_is_passed_over_where_it_would_waste_nouns():
    distinctions = {(0, 1): 0.1, (0, 2): 0.1, (1, 2): 0.99}
    assert sorted(plan_items([2, 1, 1], distinctions, WantedMix(0, 2), random.Random(0))) == [
        (0, 1),
        (0, 2),
    ]


def test_items_are_spread_over_the_senses():
    distinctions = dict.fromkeys(combinations(range(3), 2), 0.5)
    plan = plan_items([20, 20, 20], distinctions, WantedMix(3, 6), random.Random(0))
    assert Counter(plan) == {**dict.fromkeys(distinctions, 2), (0, 0): 1, (1, 1): 1, (2, 2): 1}


def test_the_senses_most_surely_different_get_most_items():
    distinctions = {(0, 1): 0.9, (0, 2): 0.5, (1, 2): 0.2}
    assert Counter(plan_items([20] * 3, distinctions, WantedMix(0, 7), random.Random(0))) == {
        (0, 1): 6,
        (0, 2): 1,
    }
