"""The examples' own logic. Running an encoder needs torch, which the tests do not have."""

from hypothesis import given
from hypothesis import strategies as st

from examples.encoder_baseline import best_threshold


@given(st.lists(st.tuples(st.integers(-4, 4).map(lambda n: n / 4), st.booleans()), min_size=1))
def test_no_threshold_beats_the_chosen_one(pairs):
    def accuracy_at(threshold):
        return sum((cosine > threshold) == is_same for cosine, is_same in pairs) / len(pairs)

    threshold, accuracy = best_threshold(*zip(*pairs, strict=True))
    assert accuracy == accuracy_at(threshold) == max(accuracy_at(n / 8) for n in range(-9, 10))
