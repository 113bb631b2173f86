"""What becomes of usages, checks and annotators' figures when a word's senses change."""

from collections import Counter
from importlib import import_module

import pytest
from django.apps import apps

from annotation.adjudication.selectors import disputes
from annotation.adjudication.services import decide
from annotation.agreement.selectors import results_of
from annotation.campaigns.models import Campaign
from annotation.campaigns.selectors.access import access_in
from annotation.campaigns.selectors.answers import answer_view
from annotation.campaigns.services.answers import record_answer
from annotation.campaigns.services.campaigns import configure
from annotation.campaigns.services.items import set_purpose
from annotation.senses.models import SampleSense
from annotation.senses.services import sense_lists
from tests.fixtures.campaigns import answer_all, take
from tests.fixtures.samples import always, sense_named

HEAVY, THICK, OTHER = "nehéz.a.1", "nehéz.a.2", "nehéz.a.other"


def split(sense):
    return [part.label for part in sense_lists.split(sense, ["of things", "of people"])]


def resolutions(campaign):
    return Counter(campaign.items.values_list("resolution", flat=True))


def annotators_figures(campaign):
    return {figures.name: figures for figures in results_of(campaign).annotators}


@pytest.fixture
def tagged(open_sample, anna, bela, judge):
    """Five usages are heavy: three unanimously, one by a decision for anna, one by her alone."""
    campaign = open_sample(words=["nehéz.a"])
    answer_all(anna, campaign, HEAVY)
    answer_all(bela, campaign, lambda item: THICK if item.external_id.endswith("1") else HEAVY)
    decide(access_in(judge, campaign), campaign.items.get(resolution="disputed"), label=HEAVY)
    return campaign


@pytest.mark.parametrize("change", [split, sense_lists.retire])
def test_usages_wait_are_counted_and_stay_out_of_releases(
    tagged, change, admin, judge, client_of, huwic, tmp_path
):
    change(heavy := sense_named("heavy"))
    court = client_of(judge)
    assert "5 items await your decision" in court.get("/").text
    assert "Start deciding" in court.get("/campaigns/sample/disputes/").text
    assert "Items that await adjudication: 5" in client_of(admin).get("/").text
    assert "to retag: 5" in court.get(heavy.word.get_absolute_url()).text
    assert len(court.get(f"/api/v1/words/senses/{heavy.pk}/usages/").json()["results"]) == 5
    assert huwic("sample", "report", "sample", "--json")["awaiting_retagging"] == 5

    access = access_in(judge, tagged)
    decide(access, disputes(access).first(), label=THICK)
    figures = huwic("export", "sample", tmp_path, "--format", "senseval", "--json")
    assert (figures["items"], figures["tagged"]) == (2, 1)
    assert "wait to be retagged: 4" in (tmp_path / "README.md").read_text()
    naming_it = {file.name for file in tmp_path.iterdir() if HEAVY in file.read_text()}
    assert naming_it == {"answers.csv", "retired-senses.csv"}
    huwic("sample", "import", "again", tmp_path / "corpus.xml", "--senses", tmp_path / "senses.csv")
    assert SampleSense.objects.get(name="heavy") == heavy


@pytest.mark.parametrize(
    "undo", [sense_lists.restore, lambda sense: sense_lists.merge(sense, sense_named("hard"))]
)
def test_restoring_or_merging_a_retired_sense_ends_the_wait(tagged, undo):
    before = resolutions(tagged)
    sense_lists.retire(sense_named("heavy"))
    assert resolutions(tagged) == {"outdated": 4, "reopened": 1, "unannotated": 1}
    undo(sense_named("heavy"))
    assert resolutions(tagged) == before


def test_an_answer_on_its_way_waits_too_and_can_be_corrected(open_sample, anna):
    campaign = open_sample(words=["nehéz.a"], double=0, single=1, unannotated=0)
    mine = take(anna, campaign)
    parts = split(sense_named("heavy"))
    record_answer(user=anna, assignment_id=mine.pk, label=HEAVY)
    assert resolutions(campaign) == {"outdated": 1}
    record_answer(user=anna, assignment_id=mine.pk, label=parts[0])
    assert resolutions(campaign) == {"single": 1}


def test_imported_usages_wait_in_a_draft(db, huwic, tmp_path, admin, judge, client_of):
    instances = "".join(
        f'<instance id="{senses}"><context>a <head>line</head></context></instance>'
        for senses in ("a", "ab", "c")
    )
    (tmp_path / "s.xml").write_text(f'<corpus><lexelt item="line.n">{instances}</lexelt></corpus>')
    (tmp_path / "s.key").write_text("line.n a a\nline.n ab a b\nline.n c c\n")
    huwic("sample", "import", "s", tmp_path / "s.xml", "--key", tmp_path / "s.key")
    campaign = Campaign.objects.get()
    sense_lists.retire(sense_named("b"))
    sense_lists.retire(sense_named("c"))
    overview = client_of(admin).get("/campaigns/s/").text
    assert "Items that await adjudication: 2" in overview
    assert "Nobody adjudicates yet" in overview
    configure(campaign, adjudicators=[judge])
    assert "2 items await your decision" in client_of(judge).get("/").text
    sense_lists.restore(sense_named("b"))
    assert resolutions(campaign) == {"imported": 2, "reopened": 1}


def test_retagging_counts_against_nobody(tagged, judge):
    parts, access = split(sense_named("heavy")), access_in(judge, tagged)
    misfit = tagged.items.filter(resolution="outdated").first()
    decide(access, misfit, label=OTHER)
    for item in list(disputes(access)):
        decide(access, item, label=parts[0])
    figures = annotators_figures(tagged)
    assert (figures["anna"].upheld.value, figures["anna"].upheld.items) == (1, 4)
    # Only the answer that was overruled before the split is a miss.
    assert results_of(tagged).against_final.confusion.keys() == {
        (parts[0], parts[0]),
        (parts[0], THICK),
    }


def test_an_answer_from_before_a_split_agrees_with_a_part(open_sample, anna, bela, huwic):
    campaign = open_sample(words=["nehéz.a"], double=4, single=0, unannotated=0)
    answer_all(anna, campaign, HEAVY)
    part = sense_lists.split(sense_named("heavy"), ["of things", "of people"])[0]
    smaller = sense_lists.split(part, ["of stone", "of iron"])[0].label
    answer_all(bela, campaign, lambda item: THICK if item.external_id.endswith("1") else smaller)

    assert resolutions(campaign) == {"disputed": 4}
    report = huwic("sample", "report", "sample", "--json")
    assert report["words"][0]["confusions"] == [[HEAVY, THICK, 1]]
    assert report["fine"]["observed"] == huwic("agreement", "sample", "--json")["observed"] == 0.75


def test_a_new_sense_offers_a_second_look_at_other(
    open_sample, anna, bela, judge, linguist, client_of
):
    campaign, client = open_sample(words=["nehéz.a"], double=2, single=0), client_of(linguist)
    word, access = campaign.words.get(), access_in(judge, campaign)
    page, offer = word.get_absolute_url(), "Ask for a second look"
    assert offer not in client.post(page, {"name": "early"}, follow=True).text
    answer_all(anna, campaign, OTHER)
    answer_all(bela, campaign, OTHER)
    decide(access, campaign.items.filter(resolution="unanimous").first(), label=OTHER)
    assert offer in client.post(page, {"name": "declined"}, follow=True).text
    assert offer not in client.post(f"{page}second-look/", follow=True).text
    assert not disputes(access)

    assert offer in client.post(page, {"name": "sad"}, follow=True).text
    client.post(f"{page}second-look/", {"wanted": ""})
    sense_lists.retire(sense_named("early"))
    first, second = disputes(access)
    decide(access, first, label=OTHER)
    decide(access, second, label=sense_named("sad").label)
    assert not disputes(access)
    assert annotators_figures(campaign)["anna"].upheld.value == 1


@pytest.mark.parametrize("purpose", ["training", "gold"])
def test_a_check_accepts_a_part_of_its_sense(open_sample, anna, purpose):
    campaign = open_sample(words=["nehéz.a"], double=12, unannotated=2)
    configure(campaign, gold_percent=50)
    kept, void = campaign.items.all()[:2]
    set_purpose(kept, purpose=purpose, expected=HEAVY)
    set_purpose(void, purpose=purpose, expected=THICK)
    parts = split(sense_named("heavy"))
    sense_lists.retire(sense_named("thick"))
    answer_all(anna, campaign, parts[1])
    check = campaign.assignments.get(kind=purpose)
    assert check.item == kept
    assert getattr(annotators_figures(campaign)["anna"], purpose).value == 1
    if purpose == "training":
        assert answer_view(check)["feedback"]["correct"]


def test_an_upgrade_queues_what_earlier_splits_left(open_sample, anna, bela, judge):
    campaign = open_sample(words=["nehéz.a"])
    answer_all(anna, campaign, always(3))
    answer_all(bela, campaign, always(3))
    decide(access_in(judge, campaign), campaign.items.get(resolution="single"), label="nehéz.a.3")
    SampleSense.objects.filter(name="hard").update(retired=True, coarse="hard")
    part = sense_lists.add_sense(campaign.words.get(), name="of tasks", coarse="hard")
    import_module("annotation.migrations.0008_usages_of_retired_senses").follow_retirements(
        apps, None
    )
    assert resolutions(campaign) == {"outdated": 4, "reopened": 1, "unannotated": 1}
    assert SampleSense.objects.get(split_from__name="hard") == part
