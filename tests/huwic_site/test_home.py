"""The home page of someone who takes part in many campaigns."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotation.adjudication.services import comment
from annotation.campaigns.models import Campaign
from annotation.campaigns.selectors.access import access_in
from huwic_site.home import OWN_CAMPAIGNS_ON_A_PAGE
from tests.fixtures.campaigns import answer_all, take

OVERTURNING = {"anna": "SSSD", "bela": "SSSD"}


@pytest.mark.parametrize("part", ["annotates", "adjudicates"])
@pytest.mark.parametrize("role", ["annotator", "admin"])
def test_its_cost_is_flat(role, part, answered_campaign, add_person, client_of):
    user = add_person("busy", role)
    client = client_of(user)

    def queries_after_adding(numbers):
        for number in numbers:
            for state in ("open", "closed"):
                campaign = answered_campaign(
                    OVERTURNING, "DDDD", name=f"{state}{number}", state=state
                )
                campaign.members.create(user=user, number=3, **{part: True})
        with CaptureQueriesContext(connection) as queries:
            assert client.get("/").status_code == 200
        return len(queries)

    assert queries_after_adding(range(11)) == queries_after_adding(range(11, 22))


def test_campaigns_in_which_something_waits_come_first(open_campaign, anna, bela, judge, client_of):
    def shown(user, page=1):
        cards = client_of(user).get("/", {"page": page}).context["cards"]
        return [card.campaign.name for card in cards]

    names = ["free", "held", "discussed", "closed"]
    _free, held, discussed, closed = (open_campaign(1, name) for name in names)
    take(anna, held), answer_all(bela, held)
    answer_all(anna, discussed, "same"), answer_all(bela, discussed, "different")
    comment(access_in(judge, discussed), discussed.items.get(), text="Why?")
    Campaign.objects.filter(pk__in=[discussed.pk, closed.pk]).update(state="closed")
    for number in range(OWN_CAMPAIGNS_ON_A_PAGE):
        answer_all(anna, open_campaign(1, f"done{number}"))

    assert shown(anna)[:4] == ["discussed", "held", "free", "done9"]
    assert shown(anna, page=2) == ["done2", "done1", "done0"]
    assert shown(judge)[:2] == ["discussed", "done9"]
