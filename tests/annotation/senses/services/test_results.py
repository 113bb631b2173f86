import re
from collections import Counter
from statistics import fmean

import pytest
from sklearn.metrics import cohen_kappa_score

from annotation.adjudication.services import decide
from annotation.campaigns.models import Campaign
from annotation.campaigns.selectors.access import access_in
from annotation.campaigns.services.campaigns import configure
from annotation.core.senses.senseval_reading import read_sample
from annotation.senses.selectors.results import report_of
from huwic_base.errors import HuwicError, Refused
from tests.fixtures.campaigns import answer_all
from tests.fixtures.samples import always, label_of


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


def test_an_export_marks_usages_splits_each_word_and_is_read_back(
    open_sample, anna, bela, judge, huwic, tmp_path
):
    campaign = open_sample(double=6, single=2)
    answer_all(anna, campaign, always(1))
    answer_all(bela, campaign, lambda i: "bad" if i.external_id == "tud.v.0001" else label_of(i, 1))
    export = ["export", "sample", tmp_path, "--format", "senseval", "--split", "50/0/50", "--json"]
    assert huwic(*export) == huwic(*export) == {"items": 27, "tagged": 23, "version": 1}
    trained = set((tmp_path / "train.key").read_text().splitlines())
    decide(access_in(judge, campaign), campaign.items.get(resolution="disputed"), label="drop")
    assert huwic(*export) == {"items": 26, "tagged": 23, "version": 2}
    assert set((tmp_path / "train.key").read_text().splitlines()) == trained

    assert Counter(line.split()[0] for line in trained)["víz.n"] == 4
    assert not any(word.tagged() for word in read_sample(tmp_path / "test.xml").words)
    assert not re.search(r"\banna\b", "".join(path.read_text() for path in tmp_path.iterdir()))
    huwic("sample", "import", "again", tmp_path / "corpus.xml", "--senses", tmp_path / "senses.csv")
    table = huwic("sample", "report", "again", "--json")["table"]
    expected = {
        "words": 3,
        "double": 17,
        "single": 6,
        "imported": 0,
        "unannotated": 3,
        "dropped": 0,
    }
    assert table["total"] == expected
    again = Campaign.objects.named("again")
    assert again.words.get(lemma="nehéz").senses.get(senseid="nehéz.a.1").name == "heavy"

    assert huwic(*export[:5], "--release", 1, "--json")["items"] == 27
    with pytest.raises(HuwicError, match="Choose from: senseval"):
        huwic("export", "sample", tmp_path, "--format", "wic")


def test_tagged_usages_become_a_release_of_pairs(open_sample, anna, bela, huwic, tmp_path):
    campaign = open_sample(double=8)
    for user in (anna, bela):
        answer_all(user, campaign, lambda item: label_of(item, 1 + item.ordinal % 2))
    made = huwic("sample", "pairs", "sample", "wic", "--per-word", 2, "--json")
    assert made == {"items": 6, "same": 3, "different": 3}
    options = ["--format", "wic", "--split", "test", "--json"]
    assert huwic("export", "wic", tmp_path, *options)["items"] == 6
    lines = (tmp_path / "test.data.txt").read_text().splitlines()
    assert {line.split("\t")[1] for line in lines} == {"A", "N", "V"}


def test_no_pairs_are_made_that_an_annotating_linguist_could_read(
    open_sample, linguist, anna, huwic
):
    configure(open_sample(), annotators=[anna, linguist])
    with pytest.raises(Refused, match="Close the campaign first"):
        huwic("sample", "pairs", "sample", "wic")
