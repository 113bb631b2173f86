"""Changes to a word's senses while people tag."""

from collections import Counter

import pytest

from annotation.adjudication.services import decide
from annotation.campaigns.models import Campaign
from annotation.campaigns.selectors.access import access_in
from annotation.campaigns.services.answers import record_answer
from annotation.campaigns.services.campaigns import configure, delete_campaign
from annotation.core.senses.sense_table import read_senses
from annotation.senses.selectors.results import merge_preview, report_of
from annotation.senses.services import sense_lists
from annotation.senses.services.sense_tables import import_senses
from huwic_base.errors import BadInput, Refused
from tests.fixtures.campaigns import answer_all, take
from tests.fixtures.samples import always, sense_named


def resolutions(campaign):
    return Counter(campaign.items.values_list("resolution", flat=True))


def answers(campaign):
    return sorted(campaign.assignments.answered().values_list("pk", "label"))


@pytest.fixture
def disputed(open_sample, anna, bela):
    """Of nehéz, four usages are heavy to anna and thick to bela, and one is heavy to anna alone."""
    campaign = open_sample(words=["nehéz.a"])
    answer_all(anna, campaign, always(1))
    answer_all(bela, campaign, always(2))
    return campaign


def test_a_merge_does_what_its_preview_says_and_can_be_undone(disputed):
    heavy, thick, before = sense_named("heavy"), sense_named("thick"), answers(disputed)
    preview = merge_preview(thick, heavy)
    assert (preview["before"]["observed"], preview["disputes_settled"]) == (0, 4)

    sense_lists.merge(thick, heavy)
    assert report_of(disputed).fine._asdict() == preview["after"]
    assert resolutions(disputed) == {"unanimous": 4, "single": 1, "unannotated": 1}
    sense_lists.merge(heavy, sense_named("hard"))
    assert report_of(disputed).words[0].counts == {"nehéz.a.3": 5}

    sense_lists.restore(heavy)
    sense_lists.restore(thick)
    assert resolutions(disputed) == {"disputed": 4, "single": 1, "unannotated": 1}
    assert answers(disputed) == before


def test_merges_make_no_circle_and_cross_no_word(open_sample):
    open_sample()
    sense_lists.merge(sense_named("thick"), sense_named("heavy"))
    for target in ("thick", "heavy", "lake"):
        with pytest.raises(BadInput):
            sense_lists.merge(sense_named("heavy"), sense_named(target))


def test_an_answer_on_its_way_survives_a_merge_and_other_keys_stay(
    open_sample, anna, bela, client_of
):
    campaign = open_sample(words=["nehéz.a"], double=1, single=0)
    mine = take(anna, campaign)
    sense_lists.merge(sense_named("heavy"), sense_named("thick"))
    record_answer(user=anna, assignment_id=mine.pk, label="nehéz.a.1")
    shown = client_of(bela).post("/api/v1/campaigns/sample/next/").json()
    assert [choice["key"] for choice in shown["choices"]][:3] == ["2", "3", "0"]
    answer_all(bela, campaign, always(2))
    assert campaign.items.get(resolution="unanimous").final_label == "nehéz.a.2"


def test_tags_survive_renaming_importing_and_retiring(disputed):
    before, heavy = answers(disputed), sense_named("heavy")
    sense_lists.edit_sense(heavy, name="weighty")
    table = b"word,sense,id\nneh\xc3\xa9z.a,massive,neh\xc3\xa9z.a.1\n,Thick\n,other\n,sad\nx.n,y"
    counts = import_senses(disputed, read_senses(table, "t.csv"), rename=True)
    assert len(counts.pop("words_left_out")) == 1
    assert counts == {"added": 1, "updated": 2, "not_offered": 0, "other_words": 1}
    sense_lists.retire(heavy)
    heavy.refresh_from_db()
    assert (heavy.name, heavy.definition, heavy.retired) == ("massive", "of great weight", True)
    assert answers(disputed) == before
    assert report_of(disputed).words[0].awaiting_retagging == {"nehéz.a.1": 1}


def test_a_split_senses_usages_are_retagged(disputed, judge):
    parts = sense_lists.split(sense_named("heavy"), ["of things", "of people"])
    assert {part.coarse for part in parts} == {"physical"}
    item = disputed.items.get(resolution="outdated")
    with pytest.raises(BadInput):
        decide(access_in(judge, disputed), item, label="nehéz.a.1")
    decide(access_in(judge, disputed), item, label=parts[1].label)
    report = report_of(disputed)
    assert report.words[0].counts == {"nehéz.a.5": 1}
    assert report.table["ADJ"]["single"] == 1


def test_a_running_word_keeps_a_sense_and_a_draft_forgets_an_unused_one(draw_sample, anna, bela):
    campaign = draw_sample(words=["víz.n"])
    sense_lists.retire(sense_named("lake"))
    assert campaign.words.get().senses.count() == 2
    configure(campaign, state="open", annotators=[anna, bela])
    with pytest.raises(Refused, match="last sense"):
        sense_lists.retire(sense_named("liquid"))


def test_a_draft_with_merged_senses_can_be_deleted(draw_sample):
    campaign = draw_sample()
    sense_lists.merge(sense_named("thick"), sense_named("heavy"))
    delete_campaign(campaign)
    assert not Campaign.objects.exists()
