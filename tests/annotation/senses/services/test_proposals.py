import pytest
from playwright.sync_api import expect

from annotation.campaigns.services.campaigns import configure
from annotation.core.senses.sample import Lexeme, ListedSense
from annotation.senses.services import proposals
from annotation.senses.services.sense_lists import edit_sense, merge, retire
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


def test_a_key_undoes_taking_and_discarding_in_turn(draw_sample, linguist, page_of):
    word = draw_sample(
        words=["víz.n"], senses={WATER: [ListedSense("lake", examples="tó")]}
    ).words.get()
    word.proposals.create(collocates=["mély"], model="m", sense=word.senses.get(name="lake"))
    word.proposals.create(collocates=["pohár"], model="m", definition="drink")
    word.proposals.create(collocates=["hideg"])
    before = list(word.proposals.values()), list(word.senses.values())
    page = page_of(linguist)
    page.goto(word.get_absolute_url())
    for key, left in ((",", 2), (",", 1), ("-", 0)):
        page.wait_for_load_state()
        page.keyboard.press(key)
        expect(page.locator(".proposals tr")).to_have_count(left)
    for name in ("hideg", "drink", "lake"):
        expect(page.get_by_role("button", name=f"Undo: {name}")).to_be_visible()
        page.wait_for_load_state()
        page.keyboard.press("Shift+U")
    expect(page.locator(".proposals tr")).to_have_count(3)
    assert (list(word.proposals.values()), list(word.senses.values())) == before
    table, button = page.locator(".proposals"), page.get_by_role("link", name="Suggest senses")
    box = table.bounding_box()
    assert button.bounding_box()["y"] >= box["y"] + box["height"] + 8


@pytest.mark.parametrize("since", ["repeated", "changed", "merged", "suggested", "opened"])
def test_undoing_loses_nothing(draw_sample, linguist, anna, client_of, since):
    word = draw_sample(words=["nehéz.a"], senses=None).words.get()
    client, (first, second, *_rest) = client_of(linguist), word.proposals.all()

    def undo():
        return client.post(f"/words/{word.pk}/undo/", {"proposal": second.pk})

    for proposal in (first, second):
        client.post(f"/words/proposals/{proposal.pk}/")
    if since == "repeated":
        undo()
    elif since == "changed":
        edit_sense(word.senses.last(), definition="mine")
    elif since == "merged":
        merge(word.senses.get(number=2), word.senses.get(number=1))
    elif since == "suggested":
        word.proposals.create(collocates=["kő"], model="m", sense=word.senses.last())
    else:
        configure(word.campaign, state="open", annotators=[anna], overlap=1)
    senses = list(word.senses.values())
    assert len(senses) == (2 if since == "repeated" else 3)
    assert undo().status_code == (302 if since == "repeated" else 409)
    assert list(word.senses.values()) == senses


@pytest.mark.parametrize("is_deleted", [False, True])
def test_discarded_examples_come_back_while_their_sense_exists(
    draw_sample, linguist, client_of, is_deleted
):
    word = draw_sample(words=["víz.n"], senses={WATER: [ListedSense("lake")]}).words.get()
    client, lake = client_of(linguist), word.senses.get(name="lake")
    proposal = word.proposals.create(collocates=["mély"], model="m", sense=lake)
    client.post(f"/words/proposals/{proposal.pk}/", {"discard": ""})
    edit_sense(lake, examples="mine")
    if is_deleted:
        retire(lake)
    reply = client.post(f"/words/{word.pk}/undo/", {"proposal": proposal.pk})
    assert (reply.status_code, word.proposals.count()) == ((409, 0) if is_deleted else (302, 1))
    assert word.senses.filter(examples="mine").exists() != is_deleted
