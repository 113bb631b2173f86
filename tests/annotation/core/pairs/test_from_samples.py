from collections import Counter

from annotation.core.pairs.from_samples import PairingOptions, pairs_of
from annotation.core.senses.sample import ListedSense
from tests.fixtures.samples import tagged_word


def test_pairs_follow_the_senses_and_use_no_usage_twice():
    senses = [
        ListedSense("a", "a", coarse="g"),
        ListedSense("b", "b", coarse="g"),
        ListedSense("Other", "U"),
    ]
    line = tagged_word(*[("a", "a"), ("b", "b"), ("u", "U"), ("both", "a b")] * 10, senses=senses)
    pairs = list(pairs_of(line, PairingOptions(per_word=8)))
    assert Counter(pair.final_label for pair in pairs) == {"same": 4, "different": 4}
    assert len({usage.text for pair in pairs for usage in pair.usages}) == 16
    for pair in pairs:
        said = {usage.text.split()[1] for usage in pair.usages}
        assert said <= {"a", "b"}
        assert (len(said) == 1) == (pair.final_label == "same")
    coarse = pairs_of(line, PairingOptions(coarse=True, verify=True))
    assert {(pair.presupposed, pair.final_label) for pair in coarse} == {("same", "")}
