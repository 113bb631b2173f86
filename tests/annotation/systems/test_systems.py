import json

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from playwright.sync_api import expect

from annotation.campaigns.services.campaigns import configure
from annotation.pairs.services.ceilings import make_ceiling_campaign
from annotation.systems.models import System
from huwic_base.accounts.models import AuditEvent
from huwic_base.errors import HuwicError
from tests.fixtures.campaigns import answer_all
from tests.fixtures.pairs import released_rows, settled_drafts
from tests.fixtures.samples import always

API = "/api/v1/campaigns/settled/releases/1"
NAME = "org/<b>xlm_r</b> (5-shot)"


@pytest.fixture
def made(campaign_of, release):
    return release(campaign_of(settled_drafts(range(80), words=20)), split=(40, 0, 60))


@pytest.fixture
def predictions(made, tmp_path):
    """A file that is wrong on so many of the 48 test items."""

    def write(wrong):
        rows = [row for row in released_rows(made) if row["split"] == "test"]
        lines = (f"{row['idx']},{row['label'] != (n < wrong)}\n" for n, row in enumerate(rows))
        (path := tmp_path / f"wrong{wrong}.csv").write_text("idx,prediction\n" + "".join(lines))
        return path

    return write


def upload(path):
    return SimpleUploadedFile(path.name, path.read_bytes())


def stored_files():
    return {path: path.read_bytes() for path in settings.STORE_FOLDER.rglob("*") if path.is_file()}


def test_a_command_keeps_replaces_and_deletes_a_system(made, predictions, huwic, tmp_path):
    def accuracies():
        rows = huwic("systems", "table", "settled", "--json")["rows"]
        return {row["name"]: row["accuracy"] for row in rows if row["kind"] == "system"}

    def keep(path, *options):
        return huwic("score", "settled", path, "--system", NAME, *options, "--json")

    before = stored_files()
    huwic("score", "settled", predictions(0))
    assert accuracies() == {}
    first = keep(predictions(12))
    assert keep(predictions(12)) == first
    with pytest.raises(HuwicError, match="already kept"):
        keep(predictions(6))
    (few := tmp_path / "few.csv").write_text("\n".join(predictions(0).read_text().split()[:5]))
    with pytest.raises(HuwicError, match="no prediction for idx"):
        keep(few, "--replace")
    for name in (" ", "a\x1b", "x" * 101):
        with pytest.raises(HuwicError, match="printable"):
            huwic("score", "settled", predictions(0), "--system", name)
    assert accuracies() == {NAME: 0.75}
    assert (
        huwic("systems", "table", "settled", "--json")["rows"][0]["interval"] == first["interval"]
    )

    keep(predictions(6), "--replace")
    assert accuracies() == {NAME: 0.875}
    assert "wrong6.csv" in huwic("systems", "list", "settled")
    assert "is more accurate than “Majority" in huwic(
        "systems", "compare", "settled", "majority", NAME
    )
    for form, mark in (
        ("text", NAME),
        ("markdown", "|---|"),
        ("latex", r"xlm\_r"),
        ("svg", "<svg"),
    ):
        assert mark in huwic("systems", "table", "settled", "--format", form)
    (again := tmp_path / "again.jsonl").write_text(huwic("systems", "predictions", "settled", NAME))
    huwic("systems", "delete", "settled", NAME)
    assert accuracies() == {}
    assert keep(again)["accuracy"] == 0.875
    assert stored_files() == before


def test_the_api_keeps_who_and_when(predictions, client_of, admin):
    client = client_of(admin)

    def keep(wrong, **more):
        return client.post(
            f"{API}/score/", {"file": upload(predictions(wrong)), "system": NAME, **more}
        )

    old = keep(12).json()["system"]["id"]
    assert keep(6).status_code == 409
    new = keep(6, replace=True).json()["system"]["id"]
    assert client.delete(f"{API}/systems/{old}/").status_code == 404
    [listed] = client.get(f"{API}/systems/").json()["results"]
    assert (listed["id"], listed["kept_by"], listed["file"]) == (new, admin.username, "wrong6.csv")
    assert client.get(f"{API}/systems/{new}/").json()["score"]["accuracy"] == 0.875
    test = client.get(f"{API}/results/comparison/", {"first": NAME, "second": "majority"}).json()
    assert (test["difference"], test["words"]) == (0.375, 12)
    assert b"Majority label & 48 & 50.0" in client.get(f"{API}/results.tex").getvalue()
    for table in (f"{API}/results.tex", f"{API}/results.md"):
        for_a_hungarian = client.get(table, headers={"Accept-Language": "hu"})
        assert for_a_hungarian.getvalue() == client.get(table).getvalue()
    assert client.get(f"{API}/results/", {"split": "dev"}).json()["field"] == "split"
    assert client.delete(f"{API}/systems/{new}/").status_code == 204


def test_baselines_have_the_datasheets_accuracy(generate, release, huwic):
    made = release(generate(), presupposed=True, split=(40, 20, 40), max_shortcut=100)
    rows = huwic("systems", "table", "drawn", "--json")["rows"]
    sheet = {name: own["test"] for name, own in made.datasheet["baselines"].items()}
    assert {row["name"] for row in rows} == {name for name in sheet if sheet[name]["items"]}
    assert len({row["accuracy"] for row in rows}) > 2
    for row in rows:
        right = row["accuracy"] * row["items"] - (row["items"] - row["answered"]) / 2
        assert row["answered"] == sheet[row["name"]]["items"]
        assert right / row["answered"] == pytest.approx(sheet[row["name"]]["accuracy"])
    assert huwic("systems", "table", "drawn", "--split", "train", "--json")["rows"] == []

    (made.path / "shortcuts.json").unlink()  # as in a release that an earlier version froze
    assert huwic("systems", "table", "drawn", "--json")["rows"] == []


def test_the_ceiling_is_shown_to_those_who_may_see_it(
    made, anna, bela, admin, add_person, client_of
):
    ceiling, judge = (
        make_ceiling_campaign(made, name="fresh", size=10),
        add_person("judge", "admin"),
    )
    configure(ceiling, state="open", annotators=[anna, bela], adjudicators=[judge])
    answer_all(anna, ceiling, lambda item: item.presupposed)
    answer_all(bela, ceiling, lambda item: ("same", "undecided")[item.ordinal % 2])

    def human_rows(user):
        rows = client_of(user).get(f"{API}/results/").json()["rows"]
        return [(row["items"], row["accuracy"]) for row in rows if row["kind"] == "human"]

    labels = [item.presupposed for item in ceiling.items.all() if item.ordinal % 2 == 0]
    assert human_rows(admin) == [(10, pytest.approx((10 + labels.count("same")) / 15))]
    assert human_rows(judge) == []
    configure(ceiling, annotators=[anna, bela, admin])
    assert client_of(admin).get(f"{API}/results/").status_code == 403


def test_logged_samples_are_predictions(made, huwic, tmp_path):
    def sample(row, likelihoods):
        doc = {key: row[key] for key in ("id", "idx", "word", "label")}
        answers = [[str(each), "False"] for each in likelihoods]
        return json.dumps({"doc_id": 0, "doc": doc, "filtered_resps": answers, "acc": 1.0})

    def score(*lines):
        (path := tmp_path / "samples.jsonl").write_text("\n".join(lines))
        return huwic("score", "settled", path, "--json")

    rows = [row for row in reversed(released_rows(made)) if row["split"] == "test"]
    assert (
        score(*(sample(r, (-10, -9) if r["label"] else (-9, -10)) for r in rows))["accuracy"] == 1
    )
    assert score(*(sample(row, (-1, -1)) for row in rows))["labels"]["same"]["accuracy"] == 0
    for faulty in ([-1], [-1, -2, -3], ["nan", -1], ["igen", "nem"]):
        with pytest.raises(HuwicError, match="line 2: filtered_resps"):
            score(sample(rows[0], (-1, -2)), sample(rows[1], faulty))


def test_a_lexical_sample_keeps_systems(
    open_sample, anna, bela, release, huwic, client_of, admin, tmp_path
):
    sample = open_sample()
    for person in (anna, bela):
        answer_all(person, sample, always(1))
    made = release(sample, "senseval", split=(50, 0, 50))
    first, *rest = (made.packages.get().path / "test.key").read_text().splitlines()
    (path := tmp_path / "mine.key").write_text("\n".join([f"{first}/1 other/3", *rest]))
    huwic("score", "sample", path, "--system", "mine")
    rows = huwic("systems", "table", "sample", "--json")["rows"]
    assert [(row["name"], row["accuracy"], len(row["by_pos"])) for row in rows] == [
        ("mine", pytest.approx(1 - 0.75 / (1 + len(rest)), rel=1e-9), 3),
        ("most_frequent", 1, 3),
    ]
    assert f"{first}/1 other/3\n" in huwic("systems", "predictions", "sample", "mine")
    for page in ("results", "score", f"systems/{made.systems.get().pk}"):
        assert client_of(admin).get(f"/campaigns/sample/releases/1/{page}/").status_code == 200
    path.write_text("\n".join(rest))
    with pytest.raises(HuwicError, match="no line for"):
        huwic("score", "sample", path)

    unsplit = release(sample, "senseval")
    assert (
        huwic("score", "sample", unsplit.packages.get().path / "corpus.key", "--json")["accuracy"]
        == 1
    )


def test_a_score_lists_its_words_a_page_at_a_time(campaign_of, release, client_of, admin):
    release(campaign_of(settled_drafts(range(120), words=60)), split=(0, 0, 100), max_shortcut=100)
    client, address = client_of(admin), "/campaigns/settled/releases/1"

    def score(**fields):
        file = SimpleUploadedFile("same.txt", b"T\n" * 120)
        return client.post(f"{address}/score/", {"file": file, "split": "test", **fields})

    unkept = score().text
    assert unkept.count('class="word"') == 50
    assert "Keep the system under a name" in unkept
    score(system="same")
    last = client.get(f"{address}/systems/{System.objects.get().pk}/?page=2").text
    assert last.count('class="word"') == 10
    assert 'rel="prev"' in last


def test_the_pages_keep_compare_replace_and_delete(page_of, admin, predictions):
    page = page_of(admin)
    page.on("dialog", lambda dialog: dialog.accept())

    def send(wrong):
        page.get_by_label("Predictions", exact=True).set_input_files(predictions(wrong))
        page.get_by_role("button", name="Score").click()

    page.goto("campaigns/settled/releases/1/")
    page.get_by_role("link", name="Results").click()
    page.get_by_role("link", name="Score a system").click()
    page.get_by_label("Keep under the name").fill(NAME)
    send(12)
    expect(page.get_by_role("row", name=NAME).first).to_contain_text("75.0")
    expect(page.locator("img.plot")).not_to_have_js_property("naturalWidth", 0)
    page.get_by_label("With", exact=True).select_option(label="Majority label")
    page.get_by_role("button", name="Test the difference").click()
    expect(page.locator("p.notice")).to_contain_text(f"“{NAME}” is more accurate than")

    page.get_by_role("link", name=NAME).click()
    page.get_by_role("link", name="Replace").click()
    send(6)
    expect(page.get_by_role("row", name=NAME).first).to_contain_text("87.5")
    page.get_by_role("link", name=NAME).click()
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_text("No system is kept")).to_be_visible()
    events = AuditEvent.objects.filter(user=admin, subject__contains=NAME).order_by("pk")
    assert [each.action for each in events] == ["kept system", "replaced system", "deleted system"]
