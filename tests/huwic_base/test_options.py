import pytest

from huwic_base.errors import BadInput
from huwic_base.options import Range, given


@pytest.mark.parametrize(
    ("allowed", "inside", "outside"),
    [
        (Range(int, 1, 3), [1, 3], [0, 4, 2.0, True, "2", None]),
        (Range(float, 0, 1), [0, 0.5, 1], [-0.1, 1.1, float("nan")]),
        (Range(float, 0, 1, "(]"), [0.5, 1], [0, 1.1]),
        (Range(float, 0, 1, "()"), [0.5], [0, 1]),
    ],
)
def test_a_range_refuses_what_lies_outside_it(allowed, inside, outside):
    for value in inside:
        allowed.check("min_score", value)
    for value in outside:
        with pytest.raises(BadInput, match=f"min-score is {value}, but must be") as refusal:
            allowed.check("min_score", value)
        assert refusal.value.field == "min_score"


def test_only_none_counts_as_left_out():
    assert given(seed=0, balance=False, label="", size=None) == {
        "seed": 0,
        "balance": False,
        "label": "",
    }
