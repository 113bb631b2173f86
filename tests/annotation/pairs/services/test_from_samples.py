from django.urls import reverse

from annotation.campaigns.models import Campaign
from annotation.campaigns.services.campaigns import configure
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


def test_a_sample_and_its_pairs_hide_each_others_labels(
    open_sample, linguist, admin, anna, bela, huwic, client_of
):
    sample = open_sample(double=8)
    for user in (anna, bela):
        answer_all(user, sample, lambda item: label_of(item, 1 + item.ordinal % 2))
    huwic("sample", "pairs", "sample", "wic", "--verify")
    doors = {linguist: "/campaigns/wic/items/", admin: reverse("sample-report", args=["sample"])}
    assert [client_of(who).get(door).status_code for who, door in doors.items()] == [200, 200]
    configure(sample, annotators=[anna, bela, linguist])
    configure(Campaign.objects.named("wic"), annotators=[admin])
    assert [client_of(who).get(door).status_code for who, door in doors.items()] == [403, 403]
