from collections import Counter

import pytest
from msgspec.structs import replace

from annotation.campaigns.models import Campaign
from annotation.campaigns.selectors.progress import warnings_about
from annotation.campaigns.services.campaigns import configure, delete_campaign
from annotation.campaigns.services.items import add_items
from annotation.core.campaigns.items import UsageDraft
from annotation.core.campaigns.origins import Origin, SourceCredit
from huwic_base.errors import HuwicError
from huwic_base.jobs.models import Job
from huwic_base.jobs.selectors import jobs_for
from tests.fixtures.campaigns import answer_all
from tests.fixtures.pairs import json_lines, released_rows, settled_drafts


def places(release):
    return {row["id"]: (row["idx"], row["split"]) for row in released_rows(release)}


def latest_log():
    return " ".join(Job.objects.latest("created_at").log_lines())


def relabelled(draft, label):
    return replace(draft, presupposed=label, final_label=label)


@pytest.fixture
def first(campaign_of):
    return campaign_of(settled_drafts(range(20)), "first")


@pytest.fixture
def second(campaign_of):
    """It has the ten words of `first` in other sentences, and ten more."""
    return campaign_of(settled_drafts(range(120, 160), words=20), "second")


def test_one_set_of_splits_with_agreement_for_each(
    open_campaign, campaign_of, anna, bela, huwic, tmp_path
):
    pilot = open_campaign(20)
    for annotator in (anna, bela):
        answer_all(annotator, pilot, lambda item: item.presupposed)
    other = campaign_of(settled_drafts(range(120, 160), words=10), "other")
    Campaign.objects.filter(pk=other.pk).update(criterion="dictionary")

    def export(campaign, *others):
        joining = [word for each in others for word in ("--with", each)]
        options = ["--format", "jsonl", "--per-adjective", 0, "--json"]
        return huwic("export", campaign, tmp_path, *joining, *options)

    figures = export("pilot", "other")

    assert figures["by_campaign"] == {
        "pilot": {"items": 20, "alpha": 1},
        "other": {"items": 40, "alpha": None},
    }
    rows = json_lines(tmp_path / "items.jsonl")
    assert Counter(row["campaign"] for row in rows) == {"pilot": 20, "other": 40}
    assert len({(row["word"], row["split"]) for row in rows}) == 10
    assert sorted(row["idx"] for row in rows) == list(range(60))
    assert "different criteria" in latest_log()
    assert "other" in (tmp_path / "README.md").read_text()
    assert export("pilot", "other", "other")["version"] == 1
    assert not other.releases.exists()

    export("other", "pilot")
    again = json_lines(tmp_path / "items.jsonl")
    assert {a["annotator"] for row in again for a in row["answers"]} == {"pilot-A1", "pilot-A2"}
    assert {(r["id"], r["split"]) for r in again} == {(r["id"], r["split"]) for r in rows}


def test_no_sentence_is_repeated_and_no_label_in_doubt(first, campaign_of, release):
    drafts, [fresh] = settled_drafts(range(20)), settled_drafts([500])
    nearly = UsageDraft("„Ez egy szép ház 2!”", 8, 12)
    other = campaign_of(
        [
            drafts[0],
            relabelled(replace(drafts[1], usages=drafts[1].usages[::-1]), "different"),
            replace(drafts[2], usages=(nearly, fresh.usages[0])),
            replace(drafts[3], presupposed="different", final_label=""),
            *settled_drafts([501]),
        ],
        "other",
    )

    made = release(first, with_campaigns=[other], balance=False, presupposed=True)

    rows = released_rows(made)
    assert Counter(row["campaign"] for row in rows) == {"first": 19, "other": 1}
    assert len({row[key] for row in rows for key in ("sentence1", "sentence2")}) == 40
    sheet = made.datasheet
    assert {why: count for why, count in sheet["left_out"].items() if count} == {
        "contradicted": 2,
        "repeated": 3,
    }
    for own, size in zip(sheet["campaigns"], (20, 5), strict=True):
        assert own["items"] + sum(own["left_out"].values()) == size
    contradicted = other.items.get(lemma="szép1", final_label="different")
    assert f"other: szép1 ({contradicted.pk})" in latest_log()
    assert release(first, with_campaigns=[other], balance=False, presupposed=True) == made


def test_campaigns_that_only_contradict_each_other_say_so(campaign_of, release):
    [draft] = settled_drafts([0])
    one, other = campaign_of([draft], "one"), campaign_of([relabelled(draft, "different")], "other")
    with pytest.raises(HuwicError, match="contradicted"):
        release(one, with_campaigns=[other])


def test_items_keep_their_idx_and_split_as_campaigns_come_and_go(first, second, release):
    alone = places(release(first))
    joined = places(release(first, with_campaigns=[second], seed=3))
    assert alone.items() < joined.items()

    assert places(release(first)) == alone
    assert "first-v2 also had the items of second" in latest_log()

    add_items(second, settled_drafts(range(300, 360), words=30))
    latest = release(first, with_campaigns=[second], seed=4)
    assert latest.version == 4
    assert joined.items() < places(latest).items()
    assert len({idx for idx, _split in places(latest).values()}) == latest.datasheet["items"]

    split_of = {row["word"]: row["split"] for row in released_rows(latest)}
    assert {row["word"]: row["split"] for row in released_rows(release(second, seed=5))} == split_of


def test_an_item_that_was_released_elsewhere_never_changes_its_split(first, second, release):
    own, theirs = release(first), release(second, seed=1, withhold_test=True)
    split_of = {row["word"]: row["split"] for row in released_rows(own)}
    moved = [r for r in released_rows(theirs) if split_of.get(r["word"], r["split"]) != r["split"]]

    made = release(first, with_campaigns=[second])

    assert made.datasheet["left_out"]["other_split"] == len(moved) > 0
    earlier = {key: split for key, (_idx, split) in (places(own) | places(theirs)).items()}
    assert all(earlier[key] == split for key, (_idx, split) in places(made).items())
    assert made.datasheet["items"] == 60 - len(moved)
    assert made.withholds_test
    assert release(first, with_campaigns=[second], resplit=True).datasheet["items"] == 60


def test_items_that_were_released_elsewhere_come_before_spare_ones(first, campaign_of, release):
    drafts = settled_drafts(range(100, 200))
    nouns = campaign_of([replace(each, lemma=f"más{each.lemma}") for each in drafts], "nouns")
    theirs = places(release(nouns, per_adjective=4, seed=1))
    assert theirs.keys() < places(release(first, with_campaigns=[nouns], per_adjective=4)).keys()


def test_shortcuts_are_limited_in_the_whole(campaign_of, release):
    """Each campaign has one label, so only in the two together does length tell anything."""

    def drafts(numbers, label, is_long):
        for number, draft in zip(numbers, settled_drafts(numbers, words=100), strict=True):
            tail = " és" * 9 * is_long(number)
            usages = tuple(replace(each, text=each.text + tail) for each in draft.usages)
            yield relabelled(replace(draft, usages=usages), label)

    same = campaign_of(drafts(range(1000, 1300), "same", lambda n: n % 7 > 0), "same")
    different = campaign_of(drafts(range(2000, 2300), "different", lambda n: n % 7 < 2), "other")

    sheet = release(same, with_campaigns=[different], split=(0, 0, 100)).datasheet

    assert sheet["shortcuts"]["best"]["accuracy"] <= 0.58
    assert sheet["left_out"]["shortcuts"] > 0
    assert sheet["items"] + sum(sheet["left_out"].values()) == 600


def test_what_cannot_be_joined(first, second, release, huwic, tmp_path):
    Campaign.create_named("english", task_name="pairs", language="en")
    Campaign.create_named("sample", task_name="senses")
    Campaign.create_named("ceiling", task_name="pairs", released_campaign=second)
    for campaign, other, refusal in (
        ("first", "first", "Name only the others"),
        ("first", "english", "another language"),
        ("first", "sample", "another task"),
        ("first", "ceiling", "human ceiling"),
        ("ceiling", "first", "human ceiling"),
        ("first", "missing", "missing"),
    ):
        with pytest.raises(HuwicError, match=refusal):
            huwic("export", campaign, tmp_path, "--format", "jsonl", "--with", other)
    with pytest.raises(HuwicError, match="Only campaigns of pairs"):
        huwic("export", "sample", tmp_path, "--format", "senseval", "--with", "first")
    with pytest.raises(HuwicError, match="is frozen"):
        huwic("export", "first", tmp_path, "--format", "jsonl", "--with", "second", "--release", 1)
    assert not Job.objects.exists()


def test_whoever_annotates_in_a_joined_campaign_is_kept_from_the_release(
    first, campaign_of, admin, anna, bela, client_of, finish_job
):
    drafts = [replace(each, final_label="") for each in settled_drafts(range(100, 104))]
    running, client = campaign_of(drafts, "running"), client_of(admin)
    api, wanted = "/api/v1/campaigns/first/releases/", {"formats": ["jsonl", "wic"]}
    wanted["with_campaigns"] = ["running"]
    assert client.post(api, wanted, content_type="application/json").status_code == 202
    job = Job.objects.get()
    finish_job(job)
    assert client.get(f"{api}1/").json()["campaigns"] == ["first", "running"]

    configure(running, state="open", annotators=[anna, bela], adjudicators=[admin])
    assert client.get(f"{api}1/formats/wic.zip").status_code == 200
    assert client.get(f"{api}1/formats/jsonl.zip").status_code == 403
    assert client.post(api, wanted | {"presupposed": True}).status_code == 403

    configure(running, annotators=[anna, admin], adjudicators=[])
    for address in (api, "/campaigns/first/releases/"):
        for rest in ("1/", "1/formats/wic.zip", "1/formats/wic/datasheet.json"):
            assert client.get(address + rest).status_code == 403
        for rest in ("", "1/formats/", "1/score/", "1/ceiling/"):
            refusal = client.post(address + rest, wanted | {"split": "70/15/15"})
            assert refusal.status_code == 403
            assert "includes “running”" in refusal.content.decode()
    assert job not in jobs_for(admin)

    configure(running, state="closed")
    assert client.get(f"{api}1/formats/jsonl.zip").status_code == 200
    assert job in jobs_for(admin)


def test_the_page_joins_and_remembers_it(first, second, admin, client_of, finish_job):
    client, address = client_of(admin), "/campaigns/first/releases/"
    client.post(address, {"formats": "wic", "with_campaigns": "second", "split": "70/15/15"})
    finish_job(Job.objects.get())

    assert client.get(address).context["form"]["with_campaigns"].value() == ["second"]
    assert 'href="/campaigns/second/"' in client.get(f"{address}1/").text
    assert f'href="{address}1/"' in client.get("/campaigns/second/releases/").text
    assert client.post(address, {"formats": "wic", "with_campaigns": "first"}).status_code == 200
    with pytest.raises(HuwicError, match="never deleted"):
        delete_campaign(second)


def test_joining_in_the_page_gives_no_withheld_label_away(
    first, second, admin, client_of, finish_job, release
):
    release(second, withhold_test=True)
    fields = {"formats": "wic", "with_campaigns": "second", "split": "70/15/15"}
    client_of(admin).post("/campaigns/first/releases/", fields)
    finish_job(Job.objects.latest("pk"))
    assert first.releases.get().withholds_test


def test_scores_and_the_ceiling_cover_every_campaign(first, second, anna, release, huwic, tmp_path):
    second.origin = Origin(corpora=(SourceCredit("news", "CC0"),))
    second.save()
    configure(second, adjudicators=[anna])
    rows = released_rows(release(first, with_campaigns=[second], split=(0, 0, 100), balance=False))
    (answers := tmp_path / "answers.txt").write_text("".join("FT"[r["label"]] + "\n" for r in rows))

    score = huwic("score", "first", answers, "--json")
    assert (score["items"], score["accuracy"]) == (60, 1)
    with pytest.raises(HuwicError, match="Its items are in first-v1"):
        huwic("score", "second", answers)

    assert huwic("pairs", "ceiling", "fresh", "--of", "first", "--json") == {"items": 60}
    ceiling = Campaign.objects.named("fresh")
    configure(ceiling, annotators=[anna])
    assert ceiling.origin.corpora == second.origin.corpora
    assert any("anna" in warning for warning in warnings_about(ceiling))
