import pytest

from annotation.campaigns.services.campaigns import configure
from huwic_base.errors import Refused
from tests.fixtures.campaigns import answer_all
from tests.fixtures.samples import label_of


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
