"""A lexical sample on the campaign engine, and changes to its senses on the way."""

from collections import Counter
from itertools import groupby
from statistics import fmean

import pytest
from sklearn.metrics import cohen_kappa_score

from annotation.core.senses.sense_table import read_senses
from annotation.core.senses.senseval_reading import read_sample
from annotation.models import Campaign
from annotation.selectors.sample_results import merge_preview, report_of
from annotation.selectors.standing import standing_in
from annotation.services import sense_lists
from annotation.services.adjudication import decide
from annotation.services.answers import record_answer
from annotation.services.campaigns import configure, delete_campaign
from annotation.services.quality import set_purpose
from huwic_base.errors import BadInput, HuwicError, Refused
from tests.fixtures.campaigns import answer_all, take
from tests.fixtures.samples import label_of, sense_named


def always(number):
    return lambda item: label_of(item, number)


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


def test_an_annotator_gets_the_words_senses_with_their_keys(open_sample, anna, client_of):
    open_sample(words=["nehéz.a"])
    shown = client_of(anna).post("/api/v1/campaigns/sample/next/").json()
    assert [(choice["key"], choice["text"], choice["group"]) for choice in shown["choices"]] == [
        ("1", "heavy", "physical"),
        ("2", "thick", "physical"),
        ("3", "hard", ""),
        ("0", "Other", ""),
        ("u", "Cannot decide", ""),
        ("x", "Wrongly analysed", ""),
    ]
    with pytest.raises(BadInput):
        record_answer(user=anna, assignment_id=shown["id"], label="same")


def test_words_come_one_after_another_and_so_does_their_gold(draw_sample, anna, bela):
    campaign = draw_sample()
    for item in campaign.items.filter(resolution="unannotated"):
        set_purpose(item, purpose="gold", expected=label_of(item, 1))
    configure(campaign, state="open", annotators=[anna, bela], gold_percent=50)
    given = answer_all(anna, campaign, always(1))
    assert Counter(answer.kind for answer in given) == {"data": 15, "gold": 3}
    # The word in which someone's order begins comes round again at its end.
    assert len(list(groupby(answer.item.lemma for answer in given))) <= 4


def test_a_campaign_does_not_open_before_its_words_have_senses(open_sample):
    with pytest.raises(Refused, match=r"senses first: év\.n"):
        open_sample(words=["nehéz.a", "év.n"])


def test_senses_come_from_an_inventory(accepted_inventory, draw_sample):
    campaign = draw_sample(senses=None, inventory=accepted_inventory)
    senses = campaign.words.get(lemma="nehéz").senses.exclude(number=0)
    assert campaign.words.count() == 12
    assert len(senses) == 2
    assert all(sense.examples for sense in senses)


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
    counts = sense_lists.import_senses(disputed, read_senses(table, "t.csv"))
    assert counts == {"added": 1, "updated": 2, "other_words": 1}
    sense_lists.retire(heavy)
    heavy.refresh_from_db()
    assert (heavy.name, heavy.definition, heavy.retired) == ("massive", "of great weight", True)
    assert answers(disputed) == before
    assert report_of(disputed).words[0].counts == {"nehéz.a.1": 1}


def test_a_split_senses_usages_are_retagged(disputed, judge):
    parts = sense_lists.split(sense_named("heavy"), ["of things", "of people"])
    assert {part.coarse for part in parts} == {"physical"}
    item = disputed.items.get(resolution="single")
    with pytest.raises(BadInput):
        decide(standing_in(judge, disputed), item, label="nehéz.a.1")
    decide(standing_in(judge, disputed), item, label=parts[1].label)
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


def test_coefficients_are_means_over_words(open_sample, anna, bela, huwic, tmp_path):
    campaign = open_sample(double=8, single=0)
    given = {anna: [1, 1, 1, 1, 2, 2, 2, 2], bela: [1, 1, 1, 2, 2, 2, 1, 1]}
    shifts = {"nehéz": 0, "víz": 1, "tud": 3}

    def sense(user, lemma, number):
        return given[user][(number + shifts[lemma] * (user == bela)) % 8]

    for user in given:
        answer_all(
            user, campaign, lambda i, u=user: label_of(i, sense(u, i.lemma, int(i.external_id[-1])))
        )
    kappas = [
        cohen_kappa_score(*([sense(user, lemma, n) for n in range(8)] for user in given))
        for lemma in shifts
    ]
    figures, report = huwic("agreement", "sample", "--json"), report_of(campaign)
    assert (
        figures["cohen_kappa"] == figures["pairs"][0]["cohen_kappa"] == pytest.approx(fmean(kappas))
    )
    assert figures["alpha"] == pytest.approx(fmean(word.fine.alpha for word in report.words))
    assert figures["fleiss_kappa"] == pytest.approx(report.fine.fleiss_kappa)
    assert figures["observed"] == pytest.approx(report.fine.observed)
    assert figures["alpha_interval"][0] < figures["alpha"] < figures["alpha_interval"][1]
    assert (report.words[0].coarse.observed, report.words[0].coarse.alpha) == (1, None)

    huwic("export", "sample", tmp_path, "--format", "senseval")
    from_file = ["agreement", "--file", tmp_path / "answers.csv", "--json"]
    assert huwic(*from_file)["alpha"] == pytest.approx(figures["alpha"])
    assert huwic(*from_file, "--pooled")["alpha"] > figures["alpha"] + 0.1


def test_an_export_marks_usages_splits_each_word_and_is_read_back(
    open_sample, anna, bela, judge, huwic, tmp_path
):
    campaign = open_sample(double=6, single=2)
    answer_all(anna, campaign, always(1))
    answer_all(bela, campaign, lambda i: "bad" if i.external_id == "tud.v.0001" else label_of(i, 1))
    export = ["export", "sample", tmp_path, "--format", "senseval", "--split", "50/0/50", "--json"]
    assert huwic(*export) == huwic(*export) == {"items": 27, "tagged": 23, "version": 1}
    trained = set((tmp_path / "train.key").read_text().splitlines())
    decide(standing_in(judge, campaign), campaign.items.get(resolution="disputed"), label="drop")
    assert huwic(*export) == {"items": 26, "tagged": 23, "version": 2}
    assert set((tmp_path / "train.key").read_text().splitlines()) == trained

    assert Counter(line.split()[0] for line in trained)["víz.n"] == 4
    assert not any(word.tagged() for word in read_sample(tmp_path / "test.xml").words)
    assert "anna" not in "".join(path.read_text() for path in tmp_path.iterdir())
    huwic("sample", "import", "again", tmp_path / "corpus.xml", "--senses", tmp_path / "senses.csv")
    table = huwic("sample", "report", "again", "--json")["table"]
    expected = {
        "words": 3,
        "double": 17,
        "single": 6,
        "imported": 0,
        "unannotated": 3,
        "dropped": 0,
    }
    assert table["total"] == expected
    again = Campaign.objects.named("again")
    assert again.words.get(lemma="nehéz").senses.get(senseid="nehéz.a.1").name == "heavy"

    assert huwic(*export[:5], "--release", 1, "--json")["items"] == 27
    with pytest.raises(HuwicError, match="Choose from: senseval"):
        huwic("export", "sample", tmp_path, "--format", "wic")


def test_tagged_usages_become_a_release_of_pairs(open_sample, anna, bela, huwic, tmp_path):
    campaign = open_sample(double=8)
    for user in (anna, bela):
        answer_all(user, campaign, lambda item: label_of(item, 1 + item.ordinal % 2))
    made = huwic("sample", "pairs", "sample", "wic", "--per-word", 2, "--json")
    assert made == {"items": 6, "same": 3, "different": 3}
    options = ["--format", "wic", "--split", "test", "--json"]
    assert huwic("export", "wic", tmp_path, *options)["items"] == 6
    lines = (tmp_path / "test.data.txt").read_text().splitlines()
    assert {line.split("\t")[1] for line in lines} == {"A", "N", "V"}


def test_no_pairs_are_made_that_an_annotating_linguist_could_read(
    open_sample, linguist, anna, huwic
):
    configure(open_sample(), annotators=[anna, linguist])
    with pytest.raises(Refused, match="Close the campaign first"):
        huwic("sample", "pairs", "sample", "wic")
