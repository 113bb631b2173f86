import pytest
from playwright.sync_api import expect

from annotation.campaigns.services.campaigns import configure
from annotation.core.senses.sample import Lexeme, ListedSense
from annotation.senses.services import proposals
from huwic_base.errors import BadInput, Refused
from induction.review.models import Inventory

WATER = Lexeme("víz", "NOUN")


def test_only_a_word_without_senses_gets_proposals_and_they_open_nothing(draw_sample, anna, bela):
    campaign = draw_sample(words=["nehéz.a", "víz.n"], senses={WATER: [ListedSense("lake")]})
    bare, defined = campaign.words.all()
    assert bare.proposals.count() >= 2
    assert not defined.proposals.exists()
    assert [sense.is_other for sense in bare.senses.all()] == [True]
    with pytest.raises(Refused, match=r"senses first: nehéz\.a"):
        configure(campaign, state="open", annotators=[anna, bela])


def test_an_inventorys_open_senses_come_first(huwic, tmp_path, draw_sample):
    (file := tmp_path / "senses.txt").write_text("nehéz : súlyos\nkő, zsák\n", "utf-8")
    huwic("inventory", "import", "own", file)
    campaign = draw_sample(words=["nehéz.a"], senses=None, inventory=Inventory.objects.get())
    assert [each.collocates for each in campaign.words.get().proposals.all()] == [["kő", "zsák"]]


def test_a_proposal_is_taken_once_and_outlives_a_refusal(draw_sample, linguist, anna, client_of):
    word = draw_sample(words=["nehéz.a"], senses=None).words.get()
    client, proposal = client_of(linguist), word.proposals.first()
    with pytest.raises(BadInput):
        proposals.take(proposal, name="other")
    first = client.get(f"/api/v1/words/{word.pk}/proposals/").json()["results"][0]
    taken = client.post(f"/api/v1/words/proposals/{first['id']}/", {"name": "strong"}).json()
    assert (taken["name"], taken["examples"]) == ("strong", ", ".join(first["collocates"]))
    with pytest.raises(Refused, match="meanwhile"):
        proposals.take(proposal)

    configure(word.campaign, state="open", annotators=[anna], overlap=1)
    shown = client_of(anna).post("/api/v1/campaigns/sample/next/").json()
    assert [choice["text"] for choice in shown["choices"]][:2] == ["strong", "Other"]
    assert "Proposed senses" not in client_of(anna).get(word.get_absolute_url()).text


def test_a_linguist_takes_edits_and_discards_proposals(draw_sample, linguist, page_of):
    word = draw_sample(words=["nehéz.a"], senses=None).words.get()
    word.proposals.all().delete()
    for collocates in (["kar", "láb"], ["object:kávé", "object:tea"], ["vár", "fal"]):
        word.proposals.create(collocates=collocates)
    page = page_of(linguist)
    page.goto(word.get_absolute_url())
    page.get_by_role("button", name="Take: kar, láb").click()
    page.get_by_role("button", name="Discard: vár, fal").click()
    expect(page.locator(".proposals tr")).to_have_count(1)
    page.get_by_role("link", name="Edit: kávé, tea").click()
    page.get_by_label("Name", exact=True).fill("of drinks")
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.get_by_text("Proposed senses")).to_be_hidden()
    assert list(word.senses.exclude(number=0).values_list("name", "examples")) == [
        ("kar, láb", "kar, láb"),
        ("of drinks", "kávé (obj.), tea (obj.)"),
    ]
