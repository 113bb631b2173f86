from dataclasses import asdict

import pytest

from huwic_base.errors import BadInput
from induction.core.classes.settings import ClassSettings
from induction.core.runs.methods.base import PAPER_TOKENS
from induction.core.runs.parameters import Parameters


def test_dense_defaults_to_the_papers_values_on_any_corpus():
    assert Parameters.for_corpus("dense", 6_000_000, cutoff=None).values() == {
        "min_adj_freq": 200,
        "cutoff": 0.7,
        "min_pair_freq": 1,
        "min_noun_freq": 50,
        "max_cliques": 250_000,
    }


@pytest.mark.parametrize(
    ("tokens", "expected"), [(PAPER_TOKENS, (400, 100)), (6_000_000, (100, 5)), (5000, (3, 1))]
)
def test_sparse_thresholds_scale_with_the_corpus(tokens, expected):
    parameters = Parameters.for_corpus("sparse", tokens)
    assert (parameters.min_adj_freq, parameters.min_context_freq) == expected


@pytest.mark.parametrize(
    ("method", "given", "message"),
    [
        ("dense", {"cutoff": 7}, "cutoff is 7, but must be above 0 and at most 1"),
        ("dense", {"cutoff": float("nan")}, "cutoff is nan"),
        ("dense", {"min_adj_freq": 0}, "min-adj-freq is 0, but must be a whole number from 1"),
        ("dense", {"min_adj_freq": 2.5}, "must be a whole number"),
        ("dense", {"min_noun_freq": "ten"}, "min-noun-freq is ten"),
        ("sparse", {"smoothing": 1}, "above 0 and below 1"),
        ("sparse", {"cutoff": 0.7}, "“sparse” has no parameter cutoff"),
        ("fuzzy", {}, "Choose from: classes, dense, sparse"),
    ],
)
def test_a_wrong_value_is_named(method, given, message):
    with pytest.raises(BadInput, match=message) as error:
        Parameters.for_corpus(method, 1000, **given)
    assert error.value.field == next(iter(given), "method")


def test_classes_has_the_same_defaults_at_every_entrance():
    assert Parameters("classes") == Parameters.for_corpus("classes", 5000)
    assert Parameters("classes").values() == asdict(ClassSettings())
