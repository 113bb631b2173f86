import pytest

from huwic_base.errors import BadInput
from induction.core.runs.grids import grid_points, parse_values, varied_parameters


def test_a_grid_is_every_combination_once():
    points = grid_points("dense", 1000, {"min_adj_freq": [50, 20, 50], "cutoff": [0.6, 0.7, 0.8]})
    assert len(set(points)) == len(points) == 6
    assert varied_parameters([point.values() for point in points]) == ["cutoff", "min_adj_freq"]


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"cutoff": [0.7]}, "two or more values"),
        ({"cutoff": [0.7, 7]}, "cutoff is 7"),
        ({"neighbours": [5, 10]}, "has no parameter neighbours"),
        ({"min_adj_freq": range(1, 21), "min_noun_freq": range(1, 21)}, "400 combinations"),
    ],
)
def test_a_wrong_grid_is_named(values, message):
    with pytest.raises(BadInput, match=message):
        grid_points("dense", 1000, values)


@pytest.mark.parametrize("text", ["0.60,0.7", "0,6 0,7", "0,6, 0,7", " .6;.7, "])
def test_values_are_read_as_people_type_them(text):
    assert parse_values("cutoff", text) == [0.6, 0.7]


def test_a_fraction_is_no_frequency():
    with pytest.raises(BadInput, match="must be whole numbers"):
        parse_values("min_adj_freq", "20, 2.5")
