import pytest
from rest_framework.test import APIClient

from annotation.campaigns.selectors.answers import own_progress
from annotation.campaigns.services.campaigns import publish_guidelines
from annotation.campaigns.services.items import set_purpose
from huwic_base.accounts.services import issue_token
from tests.fixtures.campaigns import answer_all

NEXT = "/api/v1/campaigns/pilot/next/"


def answer(client, assignment, label, **more):
    url = f"/api/v1/assignments/{assignment['id']}/answer/"
    return client.put(url, {"label": label, **more}, format="json")


def test_the_loop_with_a_token(open_campaign, anna):
    open_campaign(1)
    client = APIClient(headers={"Authorization": f"Token {issue_token(anna)}"})
    assignment = client.post(NEXT).json()
    usage = assignment["usages"][0]
    assert usage["text"][usage["start"] : usage["end"]] == "szép"
    assert assignment["labels"] == ["same", "different", "undecided", "bad"]
    assert client.post(f"{NEXT}?ahead=1").status_code == 204
    assert "“maybe” is not a label" in answer(client, assignment, "maybe").json()["detail"]
    answer(client, assignment, "same", note="Close call")
    assert answer(client, assignment, "different").json()["note"] == "Close call"
    assert client.post(NEXT).status_code == 204


def test_training_explains_itself_after_the_answer_and_not_before(open_campaign, anna, client_of):
    item = open_campaign().items.first()
    set_purpose(item, purpose="training", expected="different", explanation="Looks, not morals.")
    client = client_of(anna)
    offered = client.post(NEXT)
    assert "morals" not in offered.text
    assert answer(client, offered.json(), "same").json()["feedback"] == {
        "correct": False,
        "expected": "Different senses",
        "explanation": "Looks, not morals.",
    }
    assert answer(client, offered.json(), "different").status_code == 409


def test_an_answer_replaces_only_the_one_that_was_seen(open_campaign, anna, client_of):
    campaign, client = open_campaign(), client_of(anna)
    offered, unanswered = client.post(NEXT).json(), {"label": None, "note": ""}
    for label, status in [("same", 200), ("same", 200), ("different", 409)]:
        assert answer(client, offered, label, replaces=unanswered).status_code == status

    publish_guidelines(campaign, text="New.", author=None)
    answer(client, offered, "same", note="Only a note", replaces={"label": "same", "note": ""})
    stored = campaign.assignments.answered().get()
    assert (stored.label, stored.note, stored.guidelines_version) == ("same", "Only a note", 1)


def test_progress_counts_training_and_gold_items(open_campaign, anna):
    campaign = open_campaign(12, gold_percent=50)
    for item, purpose in zip(campaign.items.all(), ["training"] * 2 + ["gold"] * 2, strict=False):
        set_purpose(item, purpose=purpose, expected="same", explanation="So.")
    assert own_progress(campaign.members.get(user=anna)).available == 12
    answer_all(anna, campaign)
    assert own_progress(campaign.members.get(user=anna)).available == 0


def test_gold_looks_like_any_other_item(open_campaign, anna, client_of):
    campaign = open_campaign(20, gold_percent=50)
    set_purpose(campaign.items.first(), purpose="gold", expected="same", explanation="Secret")
    client, shapes = client_of(anna), set()
    while (offered := client.post(NEXT)).status_code == 200:
        saved = answer(client, offered.json(), "different")
        shapes.add((*offered.json(), offered.json()["training"], *saved.json()))
    assert campaign.assignments.answered().filter(kind="gold").count() == 1
    assert len(shapes) == 1


@pytest.mark.parametrize("size", [5, 300])
@pytest.mark.parametrize(
    ("who", "method", "url", "most"),
    [
        ("bela", "post", NEXT, 10),
        ("anna", "get", "/api/v1/campaigns/pilot/answers/", 6),
        ("anna", "get", "/campaigns/pilot/annotate/", 8),
        ("judge", "get", "/api/v1/campaigns/pilot/disputes/", 9),
        ("judge", "get", "/campaigns/pilot/disputes/", 9),
        ("admin", "get", "/campaigns/", 6),
    ],
)
def test_queries_do_not_grow(
    request,
    open_campaign,
    anna,
    client_of,
    django_assert_max_num_queries,
    size,
    who,
    method,
    url,
    most,
):
    campaign = open_campaign(size, gold_percent=0)
    campaign.items.update(resolution="disputed")
    if who == "anna":
        answer_all(anna, campaign)
    client = client_of(request.getfixturevalue(who))
    with django_assert_max_num_queries(most + 2):  # and a savepoint
        assert getattr(client, method)(url).status_code == 200
