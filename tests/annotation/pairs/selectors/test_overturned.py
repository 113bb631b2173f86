import pytest
from django.urls import reverse

from annotation.pairs.selectors.overturned import overturned_distinctions

OVERTURNING = {"anna": "SSSD", "bela": "SSSD"}


def flags(user, campaign=None):
    found = overturned_distinctions(user, campaign)
    return [(flag.lemma, flag.distinction, flag.overturned, flag.settled) for flag in found]


FLAG = [("éles", "kés | hang", 3, 4)]


def test_linguists_are_told_and_annotators_are_not(answered_campaign, linguist, client_of):
    campaign = answered_campaign(OVERTURNING, "DDDD")
    assert flags(linguist) == flags(linguist, campaign) == FLAG
    assert flags(campaign.members.first().user) == []
    for route in ("overturned-list", "api-overturned-list"):
        assert "kés | hang" in client_of(linguist).get(reverse(route)).content.decode()


@pytest.mark.parametrize("labels", ["SS", "SSSDDD"])
def test_a_few_or_half_are_not_enough(labels, answered_campaign, linguist):
    answered_campaign({"anna": labels, "bela": labels}, "D" * len(labels))
    assert flags(linguist) == []


@pytest.mark.parametrize("resolution", ["open", "disputed", "discussed"])
def test_it_waits_for_the_adjectives_items_in_any_campaign(resolution, answered_campaign, linguist):
    answered_campaign(OVERTURNING, "DDDD", state="closed")
    later = answered_campaign({"anna": "S"}, "S", lambda _: {"resolution": resolution}, "main")
    assert flags(linguist) == []
    later.items.update(lemma="mély")
    assert flags(linguist) == FLAG


def test_it_waits_while_someone_who_sees_inventories_can_revise(answered_campaign, linguist):
    campaign = answered_campaign(OVERTURNING, "DDDD")
    campaign.members.filter(number=1).update(sees_inventories=True)
    assert flags(linguist) == []
    campaign.state = "closed"
    campaign.save()
    assert flags(linguist) == FLAG


@pytest.mark.parametrize("adjudicates", [False, True])
def test_a_linguist_who_takes_part_stays_blind(adjudicates, answered_campaign, linguist, admin):
    """The one who does not adjudicate has answered, and then left."""
    campaign = answered_campaign(
        OVERTURNING | {"linguist": "...." if adjudicates else "S..."}, "DDDD"
    )
    campaign.members.filter(user=linguist).update(annotates=False, adjudicates=adjudicates)
    assert (flags(linguist), flags(admin)) == ([], FLAG)
    campaign.state = "closed"
    campaign.save()
    assert flags(linguist) == FLAG


def test_a_flag_links_to_the_review_and_goes_with_its_sense(
    answered_campaign, inventory_of, linguist, client_of
):
    inventory = inventory_of("éles : éles, hegyes\nkés\néles : éles, metsző\nhang\n", accept=True)
    campaign = answered_campaign(OVERTURNING, "DDDD", items=lambda number: {"pos": "ADJ"})
    campaign.inventories.add(inventory)
    for item in campaign.items.all():
        for position, sense in enumerate("12"):
            item.usages.create(position=position, text="éles", start=0, end=4, sense=sense)
    adjective = inventory.adjectives.get()
    overview = client_of(linguist).get(campaign.get_absolute_url()).content.decode()
    assert f'href="{adjective.get_absolute_url()}"' in overview

    adjective.content["senses"][1]["state"] = "rejected"
    adjective.save()
    assert flags(linguist) == []
