import hashlib
import io
import json
import random
import re
import zipfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from typer.testing import CliRunner

from annotation.campaigns.selectors.access import access_in
from annotation.campaigns.services.answers import record_answer
from annotation.campaigns.services.items import add_items
from annotation.core.releases.frozen import FrozenRelease
from annotation.pairs import releaser
from annotation.pairs.selectors.next_release import outlook_for
from annotation.releases.models import Release
from annotation.releases.services.releases import freeze_release
from huwic_base.errors import HuwicError
from huwic_base.jobs.kinds import Step
from huwic_base.jobs.models import Job
from huwic_base.progress import Progress
from huwic_site.cli import app
from induction.vectors.models import Vectors
from tests.fixtures.campaigns import answer_all, pair_draft
from tests.fixtures.pairs import json_lines, released_rows, settled_drafts


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_release_holds_final_labels_under_pseudonyms(open_campaign, anna, bela, admin, release):
    campaign = open_campaign(20)
    answer_all(anna, campaign, lambda item: item.presupposed, note="Hm.")
    answer_all(
        bela, campaign, lambda item: "undecided" if item.lemma == "szép0" else item.presupposed
    )
    campaign.items.filter(lemma="szép1").update(resolution="dropped", final_label="")
    campaign.items.filter(lemma="szép2").update(purpose="gold")
    add_items(campaign, [pair_draft(99)])
    outlook = outlook_for(access_in(admin, campaign))

    made = release(campaign, with_notes=True)

    rows = released_rows(made)
    assert Counter(row["word"] for row in rows) == {"szép3": 4, "szép4": 4}
    assert outlook["items"] == 8
    assert {(row["label"], row["presupposed"]) for row in rows} == {
        (True, "same"),
        (False, "different"),
    }
    assert [(each["annotator"], each["note"]) for each in rows[0]["answers"]] == [
        ("A1", "Hm."),
        ("A2", ""),
    ]
    assert made.datasheet["left_out"] == {
        "open": 1,
        "disputed": 4,
        "dropped": 4,
        "surplus": 0,
        "shortcuts": 0,
    }
    assert made.datasheet["agreement"]["alpha"] == 1
    everything = b"".join(files_in(made.packages.get().path).values())
    assert not re.search(rb"\banna\b", everything)
    assert b"### Guidelines, version 1" in everything


def test_presupposed_labels_stand_in_only_on_request(make_campaign, huwic, tmp_path):
    make_campaign(40)
    export = ["export", "pilot", tmp_path / "out", "--format", "jsonl", "--json"]
    with pytest.raises(HuwicError, match="No item has a final label yet"):
        huwic(*export)
    assert not Release.objects.exists()
    assert not (tmp_path / "out").exists()

    assert huwic(*export, "--presupposed", "--no-balance")["items"] == 25
    with pytest.raises(HuwicError, match="would be no ceiling"):
        huwic("pairs", "ceiling", "fresh", "--of", "pilot")
    assert "**Unverified.**" in (tmp_path / "out/README.md").read_text()
    assert {row["resolution"] for row in json_lines(tmp_path / "out/items.jsonl")} == {
        "presupposed"
    }


def test_the_command_and_the_api_say_what_the_page_shows(make_campaign, tmp_path, client_of, admin):
    make_campaign(40)
    for folder, *options in (("new", "--presupposed"), ("again", "--release", "1")):
        export = ["export", "pilot", str(tmp_path / folder), "--format", "jsonl", *options]
        assert CliRunner().invoke(app, export).stderr.count("Unverified: ") == 1
    assert not any("Unverified" in line for job in Job.objects.all() for line in job.log_lines())
    remarks = client_of(admin).get("/api/v1/campaigns/pilot/releases/1/").json()["remarks"]
    assert any(line.startswith("Unverified: ") for line in remarks)


def test_the_same_input_gives_the_same_bytes(campaign_of, huwic, tmp_path):
    campaign = campaign_of(settled_drafts(range(60)))

    def export(folder):
        figures = huwic("export", "settled", tmp_path / folder, "--format", "xlsx", "--json")
        return figures["version"], files_in(tmp_path / folder)

    first = export("first")
    assert export("unchanged") == first
    campaign.releases.get().delete()
    assert export("rebuilt") == first
    for line in first[1]["SHA256SUMS"].decode().splitlines():
        digest, name = line.split("  ")
        assert hashlib.sha256(first[1][name]).hexdigest() == digest


def test_a_later_release_keeps_items_in_their_split(campaign_of, release, huwic, tmp_path):
    campaign = campaign_of(settled_drafts(range(40)))
    first = released_rows(release(campaign))
    add_items(campaign, settled_drafts(range(120, 240), words=30))

    later = release(campaign, seed=7)

    rows = released_rows(later)
    assert later.version == 2
    assert {(row["id"], row["split"]) for row in first} < {
        (row["id"], row["split"]) for row in rows
    }
    assert len({(row["word"], row["split"]) for row in rows}) == 30
    assert max(Counter(row["word"] for row in rows).values()) == 5
    huwic("export", "settled", tmp_path, "--format", "jsonl", "--release", 1)
    assert json_lines(tmp_path / "items.jsonl") == first


def places(release):
    return {(row["id"], row["idx"], row["split"]) for row in released_rows(release)}


@pytest.mark.parametrize("seed", range(3))
def test_each_decision_leaves_the_earlier_items_as_they_were(campaign_of, release, admin, seed):
    chance = random.Random(seed)
    labels = chance.choices(["same", "different"], [3, 2], k=304)
    campaign = campaign_of(
        pair_draft(number, lemma=f"szép{chance.randrange(50)}", final_label=label)
        for number, label in enumerate(labels)
    )
    items = list(campaign.items.order_by("pk"))
    campaign.items.filter(pk__in=[item.pk for item in items[:4]]).update(final_label="")
    earlier = release(campaign)
    for item in items[:4]:
        item.save()
        outlook = outlook_for(access_in(admin, campaign))
        later = release(campaign)
        assert places(earlier) <= places(later)
        assert all(row["same"] == row["different"] for row in later.datasheet["splits"].values())
        assert outlook["items"] == later.datasheet["items"]
        assert release(campaign) == later
        earlier = later
    release(campaign, balance=False, per_adjective=0)
    assert places(release(campaign)) == places(earlier)


def test_a_dropped_item_takes_no_other_with_it_and_its_idx_is_not_used_again(campaign_of, release):
    campaign = campaign_of(settled_drafts(range(40)))
    first = release(campaign, split=(0, 0, 100))
    campaign.items.filter(pk=campaign.items.first().pk).update(resolution="dropped", final_label="")

    second = release(campaign, split=(0, 0, 100))
    assert len(places(first) & places(second)) == 39
    assert "has left test out of balance" in (second.packages.get().path / "README.md").read_text()

    add_items(campaign, settled_drafts([40, 50]))
    third = release(campaign, split=(0, 0, 100))
    assert [idx for _id, idx, _split in places(third) - places(second)] == [40]
    assert third.datasheet["splits"]["test"]["same"] == 20
    assert release(campaign, resplit=True).datasheet["splits"]["train"]["items"]


def test_a_release_is_of_one_moment(
    transactional_db, open_campaign, anna, bela, release, monkeypatch
):
    campaign = open_campaign(20)
    for annotator in (anna, bela):
        answer_all(annotator, campaign, lambda item: item.presupposed)
    records_of = releaser.records_of

    def correct():
        answer = campaign.assignments.filter(label="same").first()
        record_answer(user=answer.holder.user, assignment_id=answer.pk, label="different")
        connection.close()

    def corrected_meanwhile(*arguments):
        with ThreadPoolExecutor(1) as elsewhere:
            elsewhere.submit(correct).result()
        yield from records_of(*arguments)

    monkeypatch.setattr(releaser, "records_of", corrected_meanwhile)
    made = release(campaign, balance=False)

    assert campaign.items.filter(resolution="disputed").count() == 1
    assert [len({a["label"] for a in row["answers"]}) for row in released_rows(made)] == [1] * 20
    assert (made.datasheet["left_out"]["disputed"], made.datasheet["agreement"]["alpha"]) == (0, 1)


@pytest.fixture
def noted(open_campaign, anna, bela):
    campaign = open_campaign(20)
    for annotator in (anna, bela):
        answer_all(annotator, campaign, lambda item: item.presupposed, note="Private.")
    return campaign


def has_notes(folder):
    files = files_in(folder)
    if "items.xlsx" in files:
        with zipfile.ZipFile(folder / "items.xlsx") as workbook:
            files = {name: workbook.read(name) for name in workbook.namelist()}
    return b"Private." in b"".join(files.values())


@pytest.mark.parametrize("form", ["jsonl", "durel", "xlsx"])
def test_notes_are_exported_only_on_request(noted, huwic, tmp_path, form):
    export = ["export", "pilot", tmp_path, "--format", form]
    huwic(*export)
    assert not has_notes(tmp_path)
    huwic(*export, "--with-notes")
    assert has_notes(tmp_path)
    with pytest.raises(HuwicError, match="A release is frozen"):
        huwic(*export, "--release", 1, "--with-notes")


def test_a_release_from_when_notes_always_went_in(
    noted, release, huwic, client_of, admin, tmp_path
):
    old = release(noted, with_notes=True)
    package = old.packages.get()
    del old.datasheet["options"]["with_notes"]
    Release.objects.update(datasheet_json=json.dumps(old.datasheet))
    (package.path / "datasheet.json").write_text(json.dumps(old.datasheet))

    def export(folder, *options):
        huwic("export", "pilot", tmp_path / folder, "--format", *options)
        return tmp_path / folder

    assert files_in(export("stored", "jsonl", "--release", 1)) == files_in(package.path)
    assert "was made with annotators’ notes" in Job.objects.latest("pk").parts.latest("pk").log[0]
    assert not has_notes(export("further", "durel", "--release", 1))
    assert Release.objects.count() == 1
    assert not has_notes(export("again", "jsonl"))
    assert Release.objects.count() == 2
    client = client_of(admin)
    assert client.get(old.get_absolute_url()).text.count("With annotators’ notes") == 1
    described = client.get("/api/v1/campaigns/pilot/releases/1/").json()
    assert described["formats_with_notes"] == ["jsonl"]


@pytest.fixture
def noun_vectors(demo_corpus, huwic, tmp_path):
    chance = random.Random(0)
    rows = (
        f"{noun} {chance.random()} {chance.random()}\n" for noun in demo_corpus.index.counts().nouns
    )
    (tmp_path / "nouns.vec").write_text("".join(rows))
    huwic("vectors", "add", "nouns", tmp_path / "nouns.vec")
    return Vectors.objects.get()


def test_a_drawn_release_tells_its_history(generate, release, noun_vectors):
    campaign = generate(min_score=0)
    made = release(campaign, presupposed=True, vectors=noun_vectors, split=(0, 0, 100))
    readme = (made.packages.get().path / "README.md").read_text()
    for told in ("method sparse", "| Items | 84 |", "| demo | 96 | 100% |", " (vectors) | "):
        assert told in readme

    hard = release(
        campaign, presupposed=True, vectors=noun_vectors, split=(0, 0, 100), hard_only=True
    )
    assert 0 < hard.datasheet["items"] == made.datasheet["hard"] < 48
    assert all(row["hard"] for row in released_rows(hard))
    again = {"vectors": noun_vectors, "split": (0, 0, 100), "hard_only": True}
    assert release(campaign, presupposed=True, **again) == hard
    whole = release(campaign, presupposed=True, **again | {"hard_only": False})
    assert whole.datasheet["digest"] == made.datasheet["digest"]


def test_a_release_after_a_hard_subset_is_whole(generate, release, noun_vectors):
    campaign = generate(min_score=0)
    choices = {"presupposed": True, "vectors": noun_vectors, "split": (0, 0, 100)}
    hard = release(campaign, hard_only=True, **choices)
    assert release(campaign, **choices).datasheet["items"] > hard.datasheet["items"]


def test_withheld_labels_are_in_no_file_but_can_be_scored(campaign_of, release, huwic, tmp_path):
    campaign = campaign_of(settled_drafts(range(40)))
    made = release(campaign, "jsonl", "wic", "mclwic", withhold_test=True, split=(50, 0, 50))
    test = [row for row in released_rows(made) if row["split"] == "test"]
    assert {(row["label"], row["presupposed"]) for row in test} == {(None, "")}
    names = [name for package in made.packages.all() for name in package.checksums]
    assert not [name for name in names if name.startswith("test") and "gold" in name]

    def truth(row):
        return int(row["sentence1"].split()[-1].strip(".")) // 10 % 2 == 0

    path, fooled = tmp_path / "predictions", test[0]["word"]
    lines = [
        json.dumps({"idx": r["idx"], "label": truth(r) != (r["word"] == fooled)}) for r in test
    ]
    path.write_text("\n".join(reversed(lines)))
    result = huwic("score", "settled", path, "--json")
    assert (result["items"], result["accuracy"], result["interval"]) == (20, 0.8, [0.4, 1.0])
    assert (result["adjectives"][0]["lemma"], result["adjectives"][0]["accuracy"]) == (fooled, 0)

    path.write_text("T\n" * 20)
    assert "50.0%" in huwic("score", "settled", path).splitlines()[0]
    path.write_text("\n".join(lines[1:]))
    with pytest.raises(HuwicError, match=f"no prediction for idx {test[0]['idx']}"):
        huwic("score", "settled", path)


def test_withholding_leaves_no_earlier_gold_file_in_the_folder(campaign_of, huwic, tmp_path):
    campaign_of(settled_drafts(range(40)))
    export = ["export", "settled", tmp_path, "--format", "wic", "--split", "test"]
    gold = tmp_path / "test.gold.txt"
    huwic(*export)
    assert gold.exists()
    huwic(*export, "--withhold-test")
    assert not gold.exists()
    gold.write_text("Somebody's own")
    huwic(*export, "--withhold-test")
    assert gold.exists()


def test_a_licence_given_after_the_draw_reaches_the_next_release(generate, release, huwic):
    campaign = generate(min_score=0)
    first = release(campaign, presupposed=True)
    huwic("corpus", "credit", "demo", "--licence", "CC BY 4.0")
    second = release(campaign, presupposed=True)
    licences = [each.datasheet["origin"]["corpora"][0]["licence"] for each in (first, second)]
    assert licences == ["", "CC BY 4.0"]


def test_a_cancelled_release_closes_its_cursors(campaign_of, tmp_path):
    class Cancelling(Progress):
        def advance(self, amount=1):
            raise KeyboardInterrupt

    campaign = campaign_of(settled_drafts(range(2_100)))
    step = Step({"options": {}, "vectors": None}, None, tmp_path, Cancelling())
    with transaction.atomic(), connection.cursor() as cursor:
        with pytest.raises(KeyboardInterrupt) as _keeps_its_frames:
            freeze_release(campaign, step)
        cursor.execute("SELECT name FROM pg_cursors")
        assert cursor.fetchall() == []


def test_the_api_answers_with_a_job_and_offers_only_whole_files(
    campaign_of, admin, client_of, finish_job
):
    campaign_of(settled_drafts(range(12_000), words=3_000))
    client, address = client_of(admin), "/api/v1/campaigns/settled/releases/"

    choices = {"formats": ["superglue"], "split": "test", "max_shortcut": 100}
    reply = client.post(address, choices, format="json")

    assert reply.status_code == 202
    assert client.get(address).json()["results"] == []
    assert client.get(f"{address}1/formats/superglue/test.jsonl").status_code == 404
    finish_job(Job.objects.get(pk=reply.json()["id"]))
    links = client.get(f"{address}1/").json()["formats"]["superglue"]
    download = client.get(links["files"]["test.jsonl"]["url"])
    assert download["Content-Type"].endswith("charset=utf-8")
    data = download.getvalue()
    assert data.count(b"\n") == 12_000
    archive = zipfile.ZipFile(io.BytesIO(client.get(links["zip"]).getvalue()))
    assert archive.read("settled-v1-superglue/test.jsonl") == data
    scored = client.post(f"{address}1/score/", {"file": SimpleUploadedFile("own.jsonl", data)})
    assert scored.json()["accuracy"] == 1


def test_neither_the_seed_nor_the_hard_subset_gives_withheld_labels_away(campaign_of, release):
    drafts = sorted(settled_drafts(range(80), words=20), key=lambda draft: draft.presupposed)
    choices = {"split": (0, 0, 100), "withhold_test": True, "max_shortcut": 100}
    made = release(campaign_of(drafts), "jsonl", "xlsx", **choices)
    places = list(range(80))
    random.Random(made.datasheet["options"]["seed"]).shuffle(places)

    records = FrozenRelease(made.path).records()
    guessed = [
        record.is_same == (place >= 40) for record, place in zip(records, places, strict=True)
    ]

    assert sum(guessed) < 60
    assert {row["hard"] for row in released_rows(made)} == {None}
    workbook = openpyxl.load_workbook(made.packages.get(format="xlsx").path / "items.xlsx")
    columns = {name: set(cells) for name, *cells in workbook.active.iter_cols(values_only=True)}
    assert columns["hard"] == columns["label"] == {None}
