"""Every form that edits something stored, opened twice."""

import pytest
from django.urls import reverse

from annotation.campaigns.services.campaigns import configure, join
from annotation.senses.models import SampleSense
from huwic_base.jobs.models import Job
from huwic_base.jobs.services import cancel
from tests.fixtures.processes import in_parallel
from tests.fixtures.tabs import Tab

SETTINGS = "/campaigns/pilot/settings/"


@pytest.fixture
def two_tabs(client_of, admin):
    return lambda address: [Tab(client_of(admin), address) for _ in range(2)]


def test_a_sense_keeps_both_edits_and_shows_a_conflict(two_tabs, draw_sample):
    draw_sample()
    sense = SampleSense.objects.exclude(number=0).first()
    first, second = two_tabs(reverse("word-sense-edit", args=[sense.pk]))
    assert not first.save(definition="of <b>water</b>")
    assert not second.save(examples="one")
    assert "of <b>water</b>" in second.save(definition="mine", translation="sea")
    sense.refresh_from_db()
    assert (sense.definition, sense.examples, sense.translation) == ("of <b>water</b>", "one", "")

    assert not second.save()
    sense.refresh_from_db()
    assert (sense.definition, sense.examples, sense.translation) == ("mine", "one", "sea")


def test_people_are_merged_one_by_one(two_tabs, open_campaign, anna, bela, annotator, linguist):
    campaign = open_campaign()
    first, second = two_tabs(SETTINGS)
    assert not first.save(annotators=[anna.pk], hide_names="on")
    join(campaign, annotator, adjudicates=False)
    assert not second.save(annotators=[anna.pk, bela.pk, linguist.pk], gold_percent=7)
    campaign.refresh_from_db()
    annotators = {member.user for member in campaign.members.filter(annotates=True)}
    assert annotators == {anna, annotator, linguist}
    assert (campaign.hide_names, campaign.gold_percent) == (True, 7)


def test_a_new_role_does_not_switch_someone_on_again(two_tabs, anna):
    first, second = two_tabs(f"/people/{anna.pk}/")
    assert not first.save(is_active=[])
    assert not second.save(role="linguist")
    anna.refresh_from_db()
    assert (anna.role, anna.is_active) == ("linguist", False)


def test_a_setting_that_became_final_is_not_said_to_be_saved(two_tabs, open_campaign):
    campaign = open_campaign()
    first, second = two_tabs(SETTINGS)
    configure(campaign, state="closed")
    assert "can no longer be changed" in first.save(gold_percent=7)
    assert not second.save(hide_names="on")


def test_guidelines_are_not_put_back_or_replaced_unseen(two_tabs, open_campaign):
    campaign = open_campaign()
    first, second = two_tabs("/campaigns/pilot/guidelines/edit/")
    assert not first.save(text="Theirs")
    assert not first.save(text="Theirs")  # a repeated press
    assert not second.save()
    assert "Theirs" in second.save(text="Mine")
    campaign.refresh_from_db()
    assert (campaign.guidelines_version, campaign.current_guidelines()) == (2, "Theirs")


def test_a_training_item_keeps_its_corrected_answer(two_tabs, make_campaign, client_of, admin):
    item = make_campaign().items.first()
    address = item.get_absolute_url()
    assert not Tab(client_of(admin), address).save(purpose="training", expected="same")
    first, second = two_tabs(address)
    assert not first.save(expected="different")
    assert not second.save(explanation="Because")
    item.refresh_from_db()
    assert (item.expected, item.explanation) == ("different", "Because")

    first, second = two_tabs(address)
    assert not first.save(purpose="data")
    assert second.save(explanation="Since")


def test_an_inventorys_settings_keep_both_edits(two_tabs, demo_inventory, monkeypatch, finish_job):
    monkeypatch.setattr("induction.review.services.launching.QUICK_ADJECTIVES", 0)
    first, second = two_tabs(reverse("inventory-settings", args=[demo_inventory.name]))
    assert not first.save(vague_nouns="izé")
    assert "Wait for it" in second.save(corpora=[])
    finish_job(Job.objects.latest("pk"))
    assert not second.save()
    finish_job(Job.objects.latest("pk"))
    demo_inventory.refresh_from_db()
    assert (demo_inventory.vague_nouns, demo_inventory.corpora.count()) == (["izé"], 0)


def test_settings_that_start_again_keep_a_later_edit(
    client_of, admin, demo_inventory, monkeypatch, finish_job
):
    monkeypatch.setattr("induction.review.services.launching.QUICK_ADJECTIVES", 0)
    client, address = client_of(admin), reverse("inventory-settings", args=[demo_inventory.name])
    assert not Tab(client, address).save(vague_nouns="izé")
    cancel(cancelled := Job.objects.latest("pk"))
    assert not Tab(client, address).save(corpora=[])
    finish_job(Job.objects.latest("pk"))
    assert not Tab(client, cancelled.restart_url).save()
    finish_job(Job.objects.latest("pk"))
    demo_inventory.refresh_from_db()
    assert (demo_inventory.vague_nouns, demo_inventory.corpora.count()) == (["izé"], 0)


@pytest.mark.django_db(transaction=True)
def test_of_two_saves_at_once_one_is_told(two_tabs, demo_corpus):
    first, second = two_tabs(reverse("corpus-credit", args=[demo_corpus.name]))
    errors = {}
    in_parallel(
        lambda: errors.update(A=first.save(licence="A")),
        lambda: errors.update(B=second.save(licence="B")),
    )
    demo_corpus.refresh_from_db()
    assert [licence for licence, error in errors.items() if not error] == [demo_corpus.licence]
