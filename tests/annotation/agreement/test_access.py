import pytest

from tests.fixtures.access import ADMINS, LINGUISTS, Route

JUDGES = ADMINS | {"adjudicator"}


def route(name, allowed, *arguments):
    return Route(name, allowed, args=lambda campaign: [campaign.name, *arguments])


ROUTES = [
    route("campaign-agreement", JUDGES),
    route("campaign-agreement-by", JUDGES, "lemma"),
    route("campaign-agreement-by", ADMINS, "distinction"),
    route("campaign-agreement-plot", JUDGES, "pair"),
    route("campaign-agreement-plot", ADMINS, "confirmed"),
    route("api-campaign-agreement", JUDGES),
    route("api-campaign-agreement-by", JUDGES, "annotator"),
    route("api-campaign-agreement-by", ADMINS, "distinction"),
    route("api-campaign-agreement-labels", JUDGES),
    Route("overturned-list", LINGUISTS | {"admin who annotates"}),
    Route("api-overturned-list", LINGUISTS | {"admin who annotates"}),
]


@pytest.mark.parametrize("route", ROUTES, ids=str)
def test_who_gets_in(route, check_access, answered_campaign, add_person):
    people = {"admin who annotates": add_person("bela", "admin"), "adjudicator": add_person("cili")}
    campaign = answered_campaign({"annotator": "SD", "bela": "SS"}, "SD")
    campaign.members.create(user=people["adjudicator"], number=3, adjudicates=True)
    check_access(route, campaign, **people)
