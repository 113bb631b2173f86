from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotation.core.formats.labels import LabelMix
from annotation.core.formats.records import SPLITS
from annotation.core.releases.allotment import SplitConstraints, allot, within_limits
from annotation.core.releases.options import ReleaseOptions
from huwic_base.errors import Refused

mixes = st.builds(LabelMix, st.integers(0, 4), st.integers(0, 4))
EVEN = {f"a{number}": LabelMix(2, 2) for number in range(40)}


@given(st.dictionaries(st.sampled_from("abc"), mixes), st.integers(1, 5))
def test_balancing_keeps_as_many_as_brute_force(available, limit):
    taken = within_limits(available, ReleaseOptions(per_adjective=limit), SplitConstraints())
    ways = [
        [(s, d) for s in range(same + 1) for d in range(different + 1) if s + d <= limit]
        for same, different in available.values()
    ]
    assert all(mix in way for mix, way in zip(taken.values(), ways, strict=True))
    best = max(sum(s for s, _d in way) for way in product(*ways) if sum(s - d for s, d in way) == 0)
    assert sum(mix.same for mix in taken.values()) == best
    assert sum(mix.different for mix in taken.values()) == best


@given(st.lists(st.tuples(mixes, mixes), max_size=3), st.integers(1, 5), st.booleans())
def test_kept_items_stay_and_the_others_restore_the_balance(stock, limit, keep_all):
    kept = {str(n): old for n, (old, _new) in enumerate(stock) if sum(old) <= limit}
    available = {
        str(n): LabelMix(old.same + new.same, old.different + new.different)
        for n, (old, new) in enumerate(stock)
    }
    options = ReleaseOptions(per_adjective=limit)
    taken = within_limits(available, options, SplitConstraints(kept=kept, keep_all=keep_all))

    def ways(lemma):
        least, most = kept.get(lemma, (0, 0)), available[lemma]
        counts = product(*(range(low, high + 1) for low, high in zip(least, most, strict=True)))
        return [mix for mix in counts if sum(mix) <= limit]

    def fault(way):
        return abs(sum(s - d for s, d in way)), -sum(map(sum, way))

    best = min(map(fault, product(*map(ways, available))))
    if keep_all or best[0] == 0:
        assert all(mix in ways(lemma) for lemma, mix in taken.items())
        assert fault(taken.values()) == best
    else:
        assert fault(taken.values())[0] == 0
    assert within_limits(available, options, SplitConstraints(kept=taken, keep_all=True)) == taken


@given(st.lists(mixes, max_size=30), st.integers(0, 9))
def test_each_split_is_balanced(available, seed):
    surplus = Counter()
    named = {str(number): mix for number, mix in enumerate(available)}
    for split, mix in allot(named, ReleaseOptions(seed=seed), SplitConstraints()).values():
        surplus[split] += mix.same - mix.different
    assert not any(surplus.values())


def test_splits_have_their_shares_and_families_stay_together():
    related = {"a0": ["a1", "absent"], "a2": ["absent"]}
    shares = allot(EVEN, ReleaseOptions(split=(50, 20, 30)), SplitConstraints(related))
    assert Counter(share.split for share in shares.values()) == {"train": 20, "dev": 8, "test": 12}
    assert shares["a0"].split == shares["a1"].split == shares["a2"].split


def test_earlier_splits_hold_and_draw_related_adjectives():
    constraints = SplitConstraints({"a2": ["a1"]}, {"a0": "dev", "a1": "test"})
    shares = allot(EVEN, ReleaseOptions(), constraints)
    assert [shares[lemma].split for lemma in ("a0", "a1", "a2")] == ["dev", "test", "test"]
    with pytest.raises(Refused, match="has words in dev"):
        allot(EVEN, ReleaseOptions(split=(0, 0, 100)), constraints)


@given(st.dictionaries(st.sampled_from(sorted(EVEN)), st.sampled_from(SPLITS)), st.integers(0, 9))
def test_the_spellings_of_a_word_meet_in_one_split(earlier, seed):
    def key(lemma):
        return lemma[-1]

    constraints = SplitConstraints(earlier=earlier).with_spellings_together(EVEN, key)
    shares = allot(EVEN, ReleaseOptions(seed=seed), constraints)
    for word in set(map(key, EVEN)):
        (split,) = {shares[lemma].split for lemma in EVEN if key(lemma) == word}
        before = {earlier[lemma] for lemma in earlier if key(lemma) == word}
        assert not before or split == next(each for each in SPLITS if each in before)
