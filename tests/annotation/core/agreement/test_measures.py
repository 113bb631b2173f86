import json
import random
from itertools import permutations

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score
from statsmodels.stats.inter_rater import aggregate_raters, fleiss_kappa

from annotation.core.agreement import annotators
from annotation.core.agreement.breakdowns import by_columns
from huwic_base.errors import TooLarge
from tests.fixtures.agreement import measured

# Krippendorff (2011), Computing Krippendorff's Alpha-Reliability: four observers, twelve units.
OBSERVERS = {"a": "123321412...", "b": "1233224125.3", "c": ".3332342251.", "d": "12332441251."}


def tables(annotators, letters="ABC"):
    answers = st.text(letters, min_size=annotators, max_size=annotators)
    return st.lists(answers, min_size=2, max_size=25).map(
        lambda items: {f"p{n}": "".join(item[n] for item in items) for n in range(annotators)}
    )


@given(tables(2))
def test_cohens_kappa_is_scikit_learns(answers):
    assume(len(set("".join(answers.values()))) > 1)
    expected = cohen_kappa_score(*map(list, answers.values()))
    assert measured(**answers).pairwise.kappa.value == pytest.approx(expected)


@given(st.integers(2, 5).flatmap(tables))
def test_fleiss_kappa_is_that_of_statsmodels(answers):
    assume(len(set("".join(answers.values()))) > 1)
    counts, _ = aggregate_raters(np.array([list(labels) for labels in answers.values()]).T)
    assert measured(**answers).overall.fleiss_kappa.value == pytest.approx(fleiss_kappa(counts))


def alpha_by_its_definition(answers, level):
    units = [[each for each in unit if each != "."] for unit in zip(*answers.values(), strict=True)]
    units = [unit for unit in units if len(unit) > 1]
    values = [each for unit in units for each in unit]

    def distance(one, other):
        if level == "nominal":
            return one != other
        between = sum(min(one, other) <= each <= max(one, other) for each in values)
        return (between - (values.count(one) + values.count(other)) / 2) ** 2

    def disagreement(group):
        return sum(distance(*both) for both in permutations(group, 2)) / (len(group) - 1)

    return (
        1 - sum(map(disagreement, units)) / disagreement(values) if len(set(values)) > 1 else None
    )


@given(tables(3, "1234."), st.sampled_from(["nominal", "ordinal"]))
def test_alpha_follows_its_definition_with_answers_missing(answers, level):
    alpha = measured(level=level, **answers).overall.alpha.value
    assert alpha == pytest.approx(alpha_by_its_definition(answers, level), abs=1e-9)


@pytest.mark.parametrize(("level", "published"), [("nominal", 0.743), ("ordinal", 0.815)])
def test_krippendorffs_own_example(level, published):
    alpha = measured(level=level, **OBSERVERS).overall.alpha
    assert (round(alpha.value, 3), alpha.items) == (published, 11)


def test_ac1_stays_high_where_skew_sinks_kappa():
    # Gwet (2008): 118 agreements on one label, 7 disagreements.
    agreement = measured(a="S" * 123 + "DD", b="S" * 118 + "D" * 5 + "SS")
    assert agreement.overall.gwet_ac1.value == pytest.approx(0.9408, abs=1e-4)
    assert agreement.pairwise.kappa.value == pytest.approx(-0.0234, abs=1e-4)


def test_a_single_label_leaves_the_coefficients_undefined_with_a_reason():
    figures = measured("SD", a="S" * 20, b="S" * 20).as_json()
    assert (figures["items"], figures["observed"]) == (20, 1)
    for name in ("cohen_kappa", "fleiss_kappa", "alpha", "gwet_ac1"):
        assert figures[name] is figures[f"{name}_interval"] is None
        assert "label" in figures["undefined"][name]
    json.dumps(figures, allow_nan=False)


def test_one_disagreement_in_twenty_gives_zero_and_a_note_on_skew():
    figures = measured(a="S" * 20, b="S" * 19 + "D").as_json()
    assert [figures[name] for name in ("observed", "cohen_kappa", "alpha")] == [0.95, 0, 0]
    assert "skewed" in figures["notes"][0]


@pytest.mark.parametrize("absent", ".?")
def test_missing_answers_and_abstentions_are_left_out(absent):
    agreement = measured(a="SSDD", b=f"SDD{absent}", c=f"{absent}SD{absent}")
    assert (agreement.overall.alpha.value, agreement.overall.alpha.items) == (0.5625, 3)
    assert agreement.abstentions == (3 if absent == "?" else 0)


@pytest.mark.parametrize("answers", [{"a": "SD..", "b": "..SD"}, {"a": "??", "b": "??"}, {}])
def test_no_shared_items_is_said_and_gives_no_number(answers):
    figures = measured(**answers).as_json()
    assert (figures["items"], figures["observed"], figures["cohen_kappa"]) == (0, None, None)
    assert all("no shared items" in reason for reason in figures["undefined"].values())
    assert len(figures["undefined"]) == 5


def test_uneven_numbers_of_answers_state_the_rule():
    assert measured(a="SDS", b="SDD").overall.fleiss_kappa.value == pytest.approx(1 / 3)
    uneven = measured(a="SDSSD", b="SDD.D", c="....D")
    assert uneven.overall.fleiss_kappa.value == pytest.approx(7 / 15)
    assert "Items used: 4, with 2–3 labels each. Left out: 1." in uneven.notes[0]


def test_pairs_have_their_own_kappas_and_a_weighted_mean():
    pairwise = measured(a="SSDDSD", b="SDDD..", c="....SD").pairwise
    assert [(p.first, p.second, p.kappa.value, p.kappa.items) for p in pairwise.pairs] == [
        ("a", "b", 0.5, 4),
        ("a", "c", 1, 2),
    ]
    assert pairwise.pairs[0].confusion == {("S", "S"): 1, ("S", "D"): 1, ("D", "D"): 2}
    assert pairwise.confusion == {("S", "S"): 2, ("D", "S"): 1, ("D", "D"): 3}
    assert pairwise.kappa.value == pytest.approx(2 / 3)
    by_annotator = {name: each.value for name, each in pairwise.kappa_by_annotator.items()}
    assert by_annotator == pytest.approx({"a": 2 / 3, "b": 0.5, "c": 1})


def test_too_many_comparisons_are_refused(monkeypatch):
    monkeypatch.setattr(annotators, "MAX_COMPARISONS", 5)
    with pytest.raises(TooLarge):
        measured(a="SD", b="SD", c="SD").as_json()


def test_the_interval_of_independent_items_is_the_binomial_one():
    observed = measured(a="S" * 1000, b="S" * 800 + "D" * 200).overall.observed
    assert observed.interval == pytest.approx((0.775, 0.825), abs=0.004)


def test_intervals_resample_whole_lemmas():
    answers = {"a": "SD" * 200, "b": "SD" * 160 + "DS" * 40}
    by_item = measured(**answers).overall.observed
    by_lemma = measured(lemma_of=lambda item: f"w{item // 20}", **answers).overall.observed
    assert by_item.value == by_lemma.value == 0.8
    assert np.ptp(by_lemma.interval) > 3 * np.ptp(by_item.interval)


def test_intervals_do_not_depend_on_the_order_of_items():
    draw = random.Random(1)
    items = [(f"w{draw.randrange(30)}", *draw.choices("SD.", k=3)) for _ in range(200)]

    def figures():
        lemmas, *answers = zip(*items, strict=True)
        return measured(lemma_of=lemmas.__getitem__, **dict(zip("abc", answers, strict=True)))

    before = figures().as_json()
    draw.shuffle(items)
    assert figures().as_json() == before


def test_the_most_surely_disputed_lemma_comes_first():
    lemmas = ["ritka"] + ["éles"] * 10 + ["mély"] * 3
    agreement = measured(lemma_of=lemmas.__getitem__, a="S" * 14, b="D" * 9 + "S" * 5)
    parts = by_columns(agreement, "lemma")
    assert [(p.keys["lemma"], p.disputed, p.items) for p in parts] == [
        ("éles", 8, 10),
        ("ritka", 1, 1),
        ("mély", 0, 3),
    ]
    assert [part.coefficients.observed.value for part in parts.with_disputes()] == [0.2, 0]


@given(tables(2, "AB"))
def test_a_part_has_the_same_figures_whichever_parts_came_before(answers):
    agreement = measured(answers)
    for part in np.array_split(np.arange(len(agreement.items)), 5):
        assert agreement.among(part) == measured(answers).among(part)
