import pytest

from annotation.agreement.selectors import agreement_of, results_of
from annotation.campaigns.models import Assignment, AssignmentKind
from huwic_base.accounts.models import User
from huwic_base.errors import BadInput
from tests.fixtures.agreement import START
from tests.fixtures.campaigns import answer_all

ANSWERS = {"anna": "SSDD?", "bela": "SDDDS"}


def add_check(campaign, kind, label, expected="", ordinal=0):
    """An answer of the first member's: a repeat of that item, or to a new quality item."""
    if expected:
        ordinal = campaign.items.count()
        campaign.items.create(ordinal=ordinal, purpose=kind, expected=expected, resolution="open")
    item, holder = campaign.items.get(ordinal=ordinal), campaign.members.first()
    Assignment.objects.create(
        campaign=campaign,
        item=item,
        ordinal=ordinal,
        kind=kind,
        holder=holder,
        label=label,
        answered_at=START,
    )


def test_command_and_api_give_the_same_figures(answered_campaign, huwic, client_of, admin):
    answered_campaign(ANSWERS)
    figures = huwic("agreement", "pilot", "--json")
    assert figures == client_of(admin).get("/api/v1/campaigns/pilot/agreement/").json()
    assert [figures[key] for key in ("items", "observed", "cohen_kappa")] == [4, 0.75, 0.5]
    assert figures["abstention_rate"] == 0.1
    assert "0.750" in huwic("agreement", "pilot")


def test_the_command_reads_a_file(huwic, tmp_path):
    file = tmp_path / "answers.csv"
    file.write_text("item,annotator,label,lemma\n1,a,x,w\n1,b,x,w\n2,a,y,w\n2,b,y,w\n")
    figures = huwic("agreement", "--file", file, "--by-lemma", "--json")
    assert (figures["alpha"], figures["lemmas"][0]["lemma"]) == (1, "w")
    for arguments in ([], ["pilot", "--file", file]):
        with pytest.raises(BadInput, match="either"):
            huwic("agreement", *arguments)


def test_a_campaign_without_answers_has_no_figures(make_campaign):
    figures = agreement_of(make_campaign())
    assert (figures["items"], figures["alpha"], figures["abstention_rate"]) == (0, None, None)


def test_quality_is_reported_and_never_enters_agreement(answered_campaign):
    campaign = answered_campaign(ANSWERS)
    before = agreement_of(campaign)
    add_check(campaign, AssignmentKind.TRAINING, "same", expected="different")
    add_check(campaign, AssignmentKind.GOLD, "4", expected="same")
    add_check(campaign, AssignmentKind.REPEAT, "same", ordinal=1)
    add_check(campaign, AssignmentKind.REPEAT, "same", ordinal=2)
    assert agreement_of(campaign) == before
    anna, bela = results_of(campaign).annotators
    assert (anna.training.value, anna.gold.value, anna.consistency.value) == (0, 1, 0.5)
    assert (anna.answers, anna.median_seconds, anna.abstention_rate) == (5, 3, 0.2)
    assert (anna.same_rate, bela.same_rate, bela.gold.value) == (0.5, 0.4, None)


def test_adjudication_changes_no_agreement(answered_campaign):
    campaign = answered_campaign(ANSWERS)
    before = agreement_of(campaign)
    campaign.items.filter(ordinal=1).update(resolution="adjudicated", final_label="different")
    assert agreement_of(campaign) == before
    results = results_of(campaign)
    assert [person.upheld.value for person in results.annotators] == [0, 1]
    assert results.against_final.accuracy.value == 7 / 8


def test_a_tie_break_never_confirms(answered_campaign):
    campaign = answered_campaign({"a": "SSDS", "b": "SDDS"}, "SSDD", tie_break="presupposed")
    results = results_of(campaign, presupposed=True)
    found = results.confirmation
    assert (found.confirmed.value, found.confirmed.items) == (0.5, 4)
    assert (found.tie_breaks, found.overturned) == (1, 1)
    assert results.against_final.accuracy.items == 3


def test_confirmation_by_method_and_band_of_rank(answered_campaign):
    origins = [("classes", 100), ("classes", 101), ("classes", 550), ("classes", 551), ("", None)]
    campaign = answered_campaign(
        {"a": "SSDDS", "b": "SSDDS"},
        "SSSSS",
        lambda number: dict(zip(["method", "rank"], origins[number], strict=True)),
    )
    assert [
        (band.method, band.first_rank, band.last_rank, band.confirmation.confirmed.value)
        for band in results_of(campaign, presupposed=True).bands
    ] == [
        ("", None, None, 1),
        ("classes", 1, 100, 1),
        ("classes", 101, 550, 0.5),
        ("classes", 551, None, 0),
    ]


def test_those_who_see_inventories_are_told_apart(answered_campaign):
    campaign = answered_campaign({"a": "DDS", "b": "DDS", "lili": "SS."}, "SSS")
    campaign.members.filter(user__username="lili").update(sees_inventories=True)
    results = results_of(campaign, presupposed=True)
    assert results.without_insiders.overall.observed.value == 1
    apart = {side: each.accuracy.value for side, each in results.against_presupposed_apart.items()}
    assert apart == {"insiders": 1, "others": 1 / 3}
    assert [person.sees_inventories for person in results.annotators] == [False, False, True]


def test_durel_is_ordinal_and_also_read_as_same_or_different(answered_campaign):
    campaign = answered_campaign({"a": "1234", "b": "2144"}, "DDSS", scale="durel")
    assert agreement_of(campaign)["level"] == "ordinal"
    assert agreement_of(campaign)["alpha"] > agreement_of(campaign, "nominal")["alpha"]
    results = results_of(campaign, presupposed=True)
    assert results.on_final_labels.overall.alpha.value == 1
    assert results.against_presupposed.accuracy.value == 1


def test_time_shows_annotators_drifting_apart(answered_campaign):
    campaign = answered_campaign({"a": "SD" * 30, "b": "SD" * 15 + "DS" * 15})
    early, late = results_of(campaign).by_time
    assert (early.keys["start"], early.disputed, late.disputed) == (START, 0, 30)


def test_answers_given_through_the_engine_outlast_their_authors(open_campaign, anna, bela):
    campaign = open_campaign(10)
    answer_all(anna, campaign, lambda item: item.presupposed)
    answer_all(bela, campaign, "same")
    figures = agreement_of(campaign)
    assert (figures["items"], figures["observed"], figures["cohen_kappa"]) == (10, 0.5, 0)
    campaign.members.update(annotates=False)
    User.objects.update(is_active=False)
    assert agreement_of(campaign) == figures
