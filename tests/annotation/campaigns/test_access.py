from types import SimpleNamespace

import pytest

from tests.fixtures.access import ADMINS, LINGUISTS, SIGNED_IN, Route
from tests.fixtures.campaigns import answer_all

ANNOTATING = frozenset({"anna", "annotating admin"})
JUDGING = frozenset({"judge"})
MANAGING = ADMINS | {"annotating admin"}
TAKING_PART = LINGUISTS | ANNOTATING | JUDGING


def campaign(world):
    return ["pilot"]


def item(world):
    return [world.item.pk]


def assignment(world):
    return [world.assignment.pk]


def a_label(world):
    return {"label": "same"}


ROUTES = [
    Route("campaign-list", LINGUISTS | MANAGING),
    Route("campaign-detail", TAKING_PART, "GET", campaign),
    Route("campaign-results", ADMINS | JUDGING, "GET", campaign),
    Route("campaign-settings", MANAGING, "GET", campaign),
    Route("campaign-settings", MANAGING, "POST", campaign),
    Route("campaign-state", MANAGING, "POST", campaign, lambda world: {"state": "paused"}),
    Route("campaign-delete", MANAGING, "POST", campaign),
    Route("campaign-invite", MANAGING, "POST", campaign),
    Route("campaign-guidelines", TAKING_PART, "GET", campaign),
    Route("campaign-guidelines-edit", MANAGING, "GET", campaign),
    Route("campaign-annotate", ANNOTATING, "GET", campaign),
    Route("campaign-disputes", JUDGING, "GET", campaign),
    Route("item-detail", LINGUISTS, "GET", item),
    Route("item-ruling", JUDGING, "GET", item),
    Route("item-ruling", JUDGING, "POST", item),
    Route("item-discussion", JUDGING, "GET", item),
    Route("api-campaign-list", SIGNED_IN | TAKING_PART),
    Route("api-campaign-detail", TAKING_PART, "GET", campaign),
    Route("api-campaign-detail", MANAGING, "PATCH", campaign),
    Route("api-campaign-detail", MANAGING, "DELETE", campaign),
    Route("api-campaign-guidelines", TAKING_PART, "GET", campaign),
    Route("api-campaign-guidelines", MANAGING, "PUT", campaign),
    Route("api-campaign-invite", MANAGING, "POST", campaign),
    Route("api-campaign-next", ANNOTATING, "POST", campaign),
    Route("api-campaign-answers", ANNOTATING, "GET", campaign),
    Route("api-campaign-disputes", JUDGING, "GET", campaign),
    Route("api-assignment-detail", {"anna"}, "GET", assignment),
    Route("api-assignment-answer", {"anna"}, "PUT", assignment, a_label),
    Route("api-item-decision", JUDGING, "PUT", item, a_label),
    Route("api-item-comments", JUDGING, "GET", item),
    Route("api-item-comments", JUDGING, "POST", item, lambda world: {"text": "Why?"}),
    Route("api-item-purpose", LINGUISTS, "PUT", item),
]


@pytest.mark.parametrize("route", ROUTES, ids=str)
def test_access(route, check_access, open_campaign, add_person, anna, judge):
    insider = add_person("insider", "admin")
    pilot = open_campaign(1, annotators=[anna, insider])
    (answer,) = answer_all(anna, pilot, "same")
    answer_all(insider, pilot, "different")
    world = SimpleNamespace(item=answer.item, assignment=answer)
    check_access(route, world, anna=anna, judge=judge, **{"annotating admin": insider})
