import pytest

from annotation.campaigns.services.answers import record_answer
from annotation.campaigns.services.campaigns import configure
from huwic_base.errors import Refused
from tests.fixtures.campaigns import answer_all, answer_next


@pytest.fixture
def disputed(open_campaign, anna, bela):
    campaign = open_campaign(25)
    answer_all(anna, campaign, "same", note="anna's note"), answer_all(bela, campaign, "different")
    return campaign


def decide(client, item, label, **more):
    return client.put(f"/api/v1/items/{item.pk}/decision/", {"label": label, **more}, format="json")


def test_the_queue_lists_each_dispute_once_without_its_presupposed_label(
    disputed, client_of, judge
):
    client, url, rows = client_of(judge), "/api/v1/campaigns/pilot/disputes/?page_size=10", []
    while url:
        page = client.get(url).json()
        rows, url = rows + page["results"], page["next"]
    assert sorted(row["id"] for row in rows) == sorted(disputed.items.values_list("pk", flat=True))
    assert set(rows[0]) == {"id", "lemma", "usages", "resolution", "answers", "decisions"}
    assert [answer["annotator"] for answer in rows[0]["answers"]] == ["anna", "bela"]


def test_names_can_be_hidden(disputed, client_of, judge):
    configure(disputed, hide_names=True)
    row = client_of(judge).get("/api/v1/campaigns/pilot/disputes/").json()["results"][0]
    assert [answer["annotator"] for answer in row["answers"]] == ["Annotator 1", "Annotator 2"]


def test_decisions_have_a_history_and_a_repeat_adds_nothing(disputed, client_of, judge):
    item = disputed.items.first()
    for label in ("same", "same", "drop", "different"):
        assert decide(client_of(judge), item, label).status_code == 200
    item.refresh_from_db()
    assert [decision.label for decision in item.decisions.all()] == ["same", "", "different"]
    assert (item.resolution, item.final_label) == ("adjudicated", "different")
    assert decide(client_of(judge), item, "undecided").status_code == 400


def test_a_decision_survives_everything_else(disputed, client_of, judge, anna):
    item = disputed.items.filter(presupposed="same").first()
    decide(client_of(judge), item, "different")
    own = item.assignments.get(holder__user=anna)
    with pytest.raises(Refused, match="answers are final"):
        record_answer(user=anna, assignment_id=own.pk, label="different")
    configure(disputed, tie_break="presupposed", overlap=3)
    item.refresh_from_db()
    assert (item.resolution, item.final_label) == ("adjudicated", "different")
    assert sorted(item.assignments.values_list("label", flat=True)) == ["different", "same"]


def test_a_corrected_answer_ends_the_dispute(disputed, client_of, judge, anna):
    own = disputed.assignments.filter(holder__user=anna).first()
    record_answer(user=anna, assignment_id=own.pk, label="different")
    reply = decide(client_of(judge), own.item, "same")
    assert (reply.status_code, disputed.items.get(pk=own.item_id).final_label) == (409, "different")


def test_an_annotator_adjudicates_only_the_items_of_others_and_blind(
    open_campaign, anna, bela, judge, client_of
):
    campaign = open_campaign(2, annotators=[anna, bela, judge])
    own = answer_next(judge, campaign, "same").item
    answer_all(anna, campaign, "different"), answer_all(bela, campaign, "same")
    client = client_of(judge)
    (row,) = client.get("/api/v1/campaigns/pilot/disputes/").json()["results"]
    assert row["id"] != own.pk
    assert "answers" not in row
    assert decide(client, own, "same").status_code == 403
    assert decide(client, campaign.items.get(pk=row["id"]), "same").status_code == 200


def test_a_discussion_first_freezes_the_answers_and_then_reveals_them(
    disputed, client_of, judge, bela
):
    item = disputed.items.first()
    page, comments = f"/items/{item.pk}/discussion/", f"/api/v1/items/{item.pk}/comments/"
    assert client_of(bela).get(page).status_code == 403
    assert client_of(bela).post(comments, {"text": "Me first"}).status_code == 403

    client_of(judge).post(comments, {"text": "Why?"})

    assert "anna&#x27;s note" in client_of(bela).get(page).text
    assert page in client_of(bela).get("/campaigns/pilot/").text
    own = item.assignments.get(holder__user=bela)
    with pytest.raises(Refused, match="answers are final"):
        record_answer(user=bela, assignment_id=own.pk, label="same")
    client_of(bela).post(page, {"text": "Because."})
    said = client_of(judge).get(comments).json()["results"]
    assert [(each["author"], each["text"]) for each in said] == [
        ("judge", "Why?"),
        ("bela", "Because."),
    ]


def test_a_page_does_not_overrule_a_decision_that_it_did_not_show(disputed, client_of, judge):
    item = disputed.items.first()
    decide(client_of(judge), item, "same")
    stale = {"choice": "different", "note": "My reason", "decisions_seen": 0}
    reply = client_of(judge).post(f"/items/{item.pk}/ruling/", stale)
    assert "decided this item meanwhile" in reply.text
    assert "My reason" in reply.text
    client_of(judge).post(f"/items/{item.pk}/ruling/", stale | {"choice": "discuss"})
    assert decide(client_of(judge), item, "different", decisions_seen=0).status_code == 409
    assert (item.decisions.count(), item.comments.count()) == (1, 0)
    assert decide(client_of(judge), item, "different", decisions_seen=1).json()["decisions"] == 2


def test_a_reason_outlives_the_end_of_its_dispute(disputed, client_of, judge, anna):
    own = disputed.assignments.filter(holder__user=anna).first()
    record_answer(user=anna, assignment_id=own.pk, label="different")
    late = {"choice": "same", "note": "My reason", "decisions_seen": 0}
    reply = client_of(judge).post(f"/items/{own.item_id}/ruling/", late)
    assert "not in dispute" in reply.text
    assert "My reason" in reply.text


def test_a_question_about_a_decided_item_reaches_its_annotators(disputed, client_of, judge, bela):
    item = disputed.items.first()
    page, comments = f"/items/{item.pk}/discussion/", f"/api/v1/items/{item.pk}/comments/"
    decide(client_of(judge), item, "same")
    client_of(judge).post(comments, {"text": "Was I wrong?"})
    assert page in client_of(bela).get("/").text
    decide(client_of(judge), item, "same")
    client_of(bela).post(comments, {"text": "Thank you."})
    assert page not in client_of(bela).get("/").text
