from statistics import fmean

import pytest
from sklearn.metrics import cohen_kappa_score

from annotation.senses.selectors.results import report_of
from tests.fixtures.campaigns import answer_all
from tests.fixtures.samples import label_of


def test_coefficients_are_means_over_words(open_sample, anna, bela, huwic, tmp_path):
    campaign = open_sample(double=8, single=0)
    given = {anna: [1, 1, 1, 1, 2, 2, 2, 2], bela: [1, 1, 1, 2, 2, 2, 1, 1]}
    shifts = {"nehéz": 0, "víz": 1, "tud": 3}

    def sense(user, lemma, number):
        return given[user][(number + shifts[lemma] * (user == bela)) % 8]

    for user in given:
        answer_all(
            user, campaign, lambda i, u=user: label_of(i, sense(u, i.lemma, int(i.external_id[-1])))
        )
    kappas = [
        cohen_kappa_score(*([sense(user, lemma, n) for n in range(8)] for user in given))
        for lemma in shifts
    ]
    figures, report = huwic("agreement", "sample", "--json"), report_of(campaign)
    assert (
        figures["cohen_kappa"] == figures["pairs"][0]["cohen_kappa"] == pytest.approx(fmean(kappas))
    )
    assert figures["alpha"] == pytest.approx(fmean(word.fine.alpha for word in report.words))
    assert figures["fleiss_kappa"] == pytest.approx(report.fine.fleiss_kappa)
    assert figures["observed"] == pytest.approx(report.fine.observed)
    assert figures["alpha_interval"][0] < figures["alpha"] < figures["alpha_interval"][1]
    assert (report.words[0].coarse.observed, report.words[0].coarse.alpha) == (1, None)

    huwic("export", "sample", tmp_path, "--format", "senseval")
    from_file = ["agreement", "--file", tmp_path / "answers.csv", "--json"]
    assert huwic(*from_file)["alpha"] == pytest.approx(figures["alpha"])
    assert huwic(*from_file, "--pooled")["alpha"] > figures["alpha"] + 0.1
