from collections import Counter

import pytest

from annotation.campaigns.models import Campaign, ItemUsage
from annotation.campaigns.selectors.progress import warnings_about
from annotation.campaigns.services.campaigns import configure
from annotation.pairs.selectors.sources import alternatives_to
from huwic_base.errors import HuwicError
from huwic_base.jobs.models import Job
from induction.core.review.edits.notes import RecordCounterExample
from induction.review.services.adjectives import edit_adjective
from tests.fixtures.campaigns import answer_all


def assert_constraints(campaign):
    usages = ItemUsage.objects.filter(item__campaign=campaign)
    for columns in (["item__lemma", "noun"], ["text"]):
        assert max(Counter(usages.values_list(*columns)).values()) == 1
    for item in campaign.items.prefetch_related("usages"):
        first, second = item.usages.all()
        assert (first.sense == second.sense) == (item.presupposed == "same")
        assert first.text[first.start : first.end].lower() == item.lemma


def test_the_command_draws_a_draft_under_the_constraints(huwic, accepted_inventory):
    arguments = ["--inventory", "accepted", "--corpus", "demo", "--min-score", 0, "--json"]
    figures = huwic("pairs", "generate", "first", *arguments)
    assert figures == {"items": 84, "same": 24, "different": 60, "adjectives": 12}
    campaign = Campaign.objects.named("first")
    assert_constraints(campaign)
    assert {(item.method, bool(item.distinction)) for item in campaign.items.all()} == {
        ("sparse", True)
    }
    assert {item.rank for item in campaign.items.all()} == set(range(1, 13))

    huwic("pairs", "generate", "again", *arguments, "--reuse-sentences")
    first, again = (
        list(
            ItemUsage.objects.filter(item__campaign__name=name)
            .order_by("item", "position")
            .values_list("text")
        )
        for name in ("first", "again")
    )
    assert first == again


def sentences_in(campaign):
    return set(ItemUsage.objects.filter(item__campaign=campaign).values_list("text", flat=True))


def test_draws_top_ups_and_swaps_avoid_the_sentences_of_other_campaigns(generate, huwic):
    recipe = {"min_score": 0, "per_adjective": 2, "difficulty": "any"}
    first, second = generate("first", **recipe), generate("second", seed=1, **recipe)
    taken = sentences_in(first)
    assert f"this draw avoids: {len(taken)}." in str(Job.objects.latest("created_at").log_lines())
    assert second.size > 12
    assert not taken & sentences_in(second)

    def offered(campaign):
        usages = ItemUsage.objects.filter(item__campaign=campaign).order_by("pk")[:12]
        return {each.usage.sentence.text for own in usages for each in alternatives_to(own).usages}

    on_offer = offered(second)
    assert not taken & on_offer
    # Under another word and with other spacing, as an imported file might have it.
    elsewhere = first.items.first()
    first.items.filter(pk=elsewhere.pk).update(lemma="más")
    elsewhere.usages.filter(position=elsewhere.usages.first().position).update(
        text=min(on_offer) + " "
    )
    assert min(on_offer) not in offered(second)

    top_up = ["pairs", "top-up", "second", "--label", "different", "--per-adjective", 1]
    huwic(*top_up)
    assert not sentences_in(first) & sentences_in(second)
    huwic(*top_up, "--reuse-sentences")
    assert sentences_in(first) & sentences_in(second)

    assert taken & offered(generate("third", seed=2, reuse_sentences=True, **recipe))


def test_a_draw_that_finds_every_sentence_taken_names_the_way_out(generate):
    def draw_until_none_is_left():
        for number in range(10):
            generate(f"draw-{number}", min_score=0, per_adjective=100, only=("eles",))

    with pytest.raises(HuwicError, match=r"No pair could be made.*reuse sentences"):
        draw_until_none_is_left()


def test_a_failed_draw_says_why_and_leaves_nothing(huwic, accepted_inventory, inventory_of):
    inventory_of("kék : kék, azúr\nég\nkék : kék, lila\nfolt\n", accept=True)
    with pytest.raises(HuwicError, match=r"No pair could be made. .* out of phrases.* Accept more"):
        huwic("pairs", "generate", "none", "--inventory", "typed", "--corpus", "demo")
    assert not Campaign.objects.exists()


def test_items_on_a_distinction_that_is_suspended_later_are_pointed_out(
    generate, accepted_inventory, admin, client_of
):
    campaign, client = generate(min_score=0, difficulty="any"), client_of(admin)
    assert warnings_about(campaign) == []
    adjective = accepted_inventory.adjectives.get(lemma="nehéz")
    first, second = adjective.entry.accepted
    near_synonym = min(set(first.words) - set(second.words))
    crossing = RecordCounterExample(near_synonym, second.nouns[0], "web")
    edit_adjective(adjective=adjective, edit=crossing, user=admin)

    doubtful = campaign.items.filter(lemma="nehéz", presupposed="different")
    [warning] = client.get("/api/v1/campaigns/drawn/").json()["warnings"]
    assert f"since they were drawn: {len(doubtful)}." in warning
    listed = client.get("/api/v1/campaigns/drawn/items/?suspended=1").json()["results"]
    assert [item["id"] for item in listed] == [item.pk for item in doubtful]

    for role, other in (("annotators", "adjudicators"), ("adjudicators", "annotators")):
        configure(campaign, **{role: [admin], other: []})
        for address in ("/api/v1/campaigns/drawn/", "/campaigns/drawn/"):
            assert "since they were drawn" not in client.get(address).text


def test_a_top_up_adds_the_short_label_under_the_same_constraints(generate, huwic, anna):
    campaign = generate(per_adjective=2, different_percent=50, min_score=0)
    with pytest.raises(HuwicError, match="Neither label is short"):
        huwic("pairs", "top-up", "drawn")
    configure(campaign, state="open", annotators=[anna], overlap=1, tie_break="presupposed")
    answer_all(anna, campaign, "same")

    assert huwic("pairs", "top-up", "drawn", "--json") == {"items": 48}
    assert "Items added: 48." in Job.objects.latest("pk").log_lines()

    added = campaign.items.filter(ordinal__gte=24)
    assert Counter(item.presupposed for item in added) == {"different": 36, "same": 12}
    assert campaign.assignments.unanswered().count() == 48
    assert_constraints(campaign)


def test_sentences_are_swapped_and_items_dropped_in_a_draft_only(generate, linguist, client_of):
    campaign, client = generate(per_adjective=3), client_of(linguist)
    item, doomed = client.get("/api/v1/campaigns/drawn/items/?order=score").json()["results"][:2]
    address = f"/api/v1/items/{item['id']}/sentences/1/"
    offer = client.get(address).json()["alternatives"][-1]

    swapped = client.put(address, {"key": offer["key"]}, format="json").json()
    assert swapped["text"] == offer["text"] != item["usages"][1]["text"]
    assert client.put(address, {"key": offer["key"]}, format="json").status_code == 409
    assert client.delete(f"/api/v1/items/{doomed['id']}/").status_code == 204
    assert campaign.items.count() == 35
    assert_constraints(campaign)

    Campaign.objects.update(state="open")
    refusal = client.delete(f"/api/v1/items/{item['id']}/")
    assert refusal.json()["detail"] == "Items can only be changed before the campaign opens."


def test_no_sentence_is_offered_that_another_item_nearly_has(generate):
    usages = ItemUsage.objects.filter(item__campaign=generate(per_adjective=3)).order_by("pk")
    usage = next(each for each in usages if len(alternatives_to(each).usages) > 1)
    first, *rest = (example.usage.sentence.text for example in alternatives_to(usage).usages)

    other = usages.exclude(item__lemma=usage.item.lemma).first()
    usages.filter(pk=other.pk).update(text=f"„{first.upper()}”")
    left = [example.usage.sentence.text for example in alternatives_to(usage).usages]
    assert first not in left
    assert set(left) & set(rest)


def test_the_api_generates_and_reports(accepted_inventory, linguist, client_of, finish_job):
    client = client_of(linguist)
    request = {"name": "api", "inventory": "accepted", "corpora": ["demo"], "per_adjective": 3}
    bad = client.post("/api/v1/pairs/generate/", request | {"quotas": {"x": 5}}, format="json")
    assert (bad.status_code, bad.json()["field"]) == (400, "quotas")
    job = client.post("/api/v1/pairs/generate/", request, format="json").json()
    assert finish_job(Job.objects.get(pk=job["id"]))["items"] == 36
    makeup = client.get("/api/v1/campaigns/api/makeup/").json()
    assert [row["items"] for row in makeup["labels"]] == [12, 24]
    assert [(row["limit"], row["adjectives"]) for row in makeup["limits"]] == [("full", 12)]


@pytest.mark.parametrize("size", [2, 30])
def test_the_preview_costs_the_same_at_any_size(
    size, make_campaign, linguist, client_of, django_assert_max_num_queries
):
    make_campaign(size)
    client = client_of(linguist)
    # login (2), campaign, member, their other campaigns, count, items, usages, shortcuts
    with django_assert_max_num_queries(9):
        assert b"<mark>sz" in client.get("/campaigns/pilot/items/").content
