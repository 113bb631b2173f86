from django.urls import reverse

from tests.fixtures.campaigns import answer_all
from tests.fixtures.samples import always, sense_named


def test_a_senses_usages_come_with_their_sentence(open_sample, anna, bela, judge, client):
    campaign = open_sample(words=["víz.n"], single=0, unannotated=0)
    for annotator in (anna, bela):
        answer_all(annotator, campaign, always(1))
    client.force_login(judge)
    address = reverse("api-word-sense-usages", args=[sense_named("liquid").pk])
    rows = client.get(address).json()["results"]
    assert {row["id"] for row in rows} == set(campaign.items.values_list("pk", flat=True))
    for row in rows:
        item = campaign.items.get(pk=row["id"])
        assert row["text"][row["start"] : row["end"]] == item.usages.get().target
        assert (row["resolution"], row["suggested"]) == (item.resolution, None)
        assert row["margin"] > 0
