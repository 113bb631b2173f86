from hypothesis import given
from hypothesis import strategies as st

from annotation.core.campaigns.order import personal_order


@given(st.integers(), st.integers(1, 99), st.integers(1, 500), st.integers(0, 500))
def test_one_round_from_anywhere_visits_every_item_once(seed, person, size, cursor):
    stride, offset = personal_order(seed=seed, person=person, size=size)
    visited = [(step * stride + offset) % size for step in range(cursor, cursor + size)]
    assert sorted(visited) == list(range(size))
