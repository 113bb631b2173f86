import re
from collections import Counter

import pytest
from django.urls import reverse
from lxml import html

from annotation.adjudication.services import decide
from annotation.campaigns.models import Campaign
from annotation.campaigns.selectors.access import access_in
from annotation.campaigns.services.items import set_purpose
from annotation.core.senses.senseval_reading import read_sample
from huwic_base.errors import HuwicError
from huwic_base.jobs.models import Job
from tests.fixtures.campaigns import answer_all
from tests.fixtures.samples import always, label_of
from tests.fixtures.tabs import Tab


def test_an_export_marks_usages_splits_each_word_and_is_read_back(
    open_sample, anna, bela, judge, huwic, tmp_path
):
    campaign = open_sample(double=6, single=2)
    answer_all(anna, campaign, always(1))
    answer_all(bela, campaign, lambda i: "bad" if i.external_id == "tud.v.0001" else label_of(i, 1))
    export = ["export", "sample", tmp_path, "--format", "senseval", "--split", "50/0/50", "--json"]
    assert huwic(*export) == huwic(*export) == {"items": 27, "tagged": 23, "version": 1}
    trained = set((tmp_path / "train.key").read_text().splitlines())
    decide(access_in(judge, campaign), campaign.items.get(resolution="disputed"), label="drop")
    assert huwic(*export) == {"items": 26, "tagged": 23, "version": 2}
    assert set((tmp_path / "train.key").read_text().splitlines()) == trained

    assert Counter(line.split()[0] for line in trained)["víz.n"] == 4
    assert not any(word.tagged() for word in read_sample(tmp_path / "test.xml").words)
    assert not re.search(r"\banna\b", "".join(path.read_text() for path in tmp_path.iterdir()))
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


def test_setting_a_usage_aside_moves_no_other_to_another_split(open_sample, huwic, tmp_path):
    campaign = open_sample(double=6, single=2)
    aside, *tagged = campaign.items.filter(lemma="víz").order_by("external_id")
    for item in tagged:
        campaign.items.filter(pk=item.pk).update(
            resolution="unanimous", final_label=label_of(item, 1)
        )

    def exported():
        huwic("export", "sample", tmp_path, "--format", "senseval", "--split", "50/0/50")
        return [(tmp_path / f"{split}.key").read_text() for split in ("train", "test")]

    before = exported()
    set_purpose(aside, purpose="gold", expected=label_of(aside, 1))
    assert exported() == before
    assert campaign.releases.count() == 2

    campaign.items.filter(lemma="víz", resolution="unanimous").update(resolution="reopened")
    huwic("export", "sample", tmp_path, "--format", "senseval", "--split", "50/0/50")
    campaign.items.filter(resolution="reopened").update(resolution="adjudicated")
    assert exported() == before


@pytest.fixture
def tagged_sample(draw_sample):
    campaign = draw_sample(double=6, single=2)
    for item in campaign.items.exclude(resolution="unannotated"):
        item.resolution, item.final_label = "unanimous", label_of(item, 1)
        item.save()
    return campaign


def test_usages_stay_in_the_split_of_a_release_or_an_import(tagged_sample, huwic, tmp_path):
    def trained(campaign, *options):
        folder = tmp_path / campaign
        huwic("export", campaign, folder, "--format", "senseval", *options)
        return set((folder / "train.key").read_text().splitlines())

    first = trained("sample", "--split=50/0/50")
    huwic("sample", "import", "again", tmp_path / "sample" / "corpus.xml")
    for campaign in ("sample", "again"):
        assert trained(campaign) == first
        whole = tmp_path / f"{campaign}-whole"
        huwic("export", campaign, whole, "--format", "senseval", "--resplit")
        assert not (whole / "train.key").exists()
        assert trained(campaign, "--split=50/0/50", "--seed", 5) == first
        assert trained(campaign, "--split=80/0/20") == first
        assert "Usages that stay in the split" in (tmp_path / campaign / "README.md").read_text()
        with pytest.raises(HuwicError, match="in train, and they keep their split"):
            trained(campaign, "--split=test")
        afresh = trained(campaign, "--split=50/0/50", "--seed", 5, "--resplit")
        assert first != afresh == trained(campaign, "--split=50/0/50")


def test_a_default_release_keeps_the_imported_split_and_tells_of_usages_without_one(
    tagged_sample, huwic, tmp_path, client_of, admin, finish_job
):
    huwic("export", "sample", tmp_path, "--format", "senseval", "--split", "50/0/50")
    huwic("sample", "import", "again", tmp_path / "corpus.xml")
    again, client = Campaign.objects.named("again"), client_of(admin)
    late = again.items.filter(final_label="").first()
    again.items.filter(pk=late.pk).update(resolution="unanimous", final_label=label_of(late, 1))

    page = Tab(client, reverse("sample-releases", args=["again"]), field="split")
    page.save()
    finish_job(Job.objects.latest("pk"))
    client.post("/api/v1/campaigns/again/releases/", {}, format="json")
    finish_job(Job.objects.latest("pk"))
    folder = again.releases.get().packages.get().path
    for name in ("train.key", "test.key"):
        assert (folder / name).read_text() == (tmp_path / name).read_text()
    assert "1 tagged but in no split" in client.get(page.address).text
    assert "Tagged usages that are in no split: 1." in (folder / "README.md").read_text()


def test_the_page_tells_what_a_release_would_hold_and_of_an_empty_split(
    tagged_sample, client_of, admin, finish_job
):
    items = tagged_sample.items.filter(resolution="unanimous")
    for resolution, label in (("dropped", {"final_label": ""}), ("outdated", {})):
        items.filter(pk=items.first().pk).update(resolution=resolution, **label)
    items.filter(pk=items.first().pk).update(resolution="open", final_label="")
    client, address = client_of(admin), reverse("sample-releases", args=["sample"])
    outlook = html.fromstring(client.get(address).text).get_element_by_id("outlook")
    assert outlook.xpath(".//dd/text()") == ["25", "21", "1", "3"]
    assert "1 to be retagged, 1 dropped, 0 for training" in outlook.text_content()

    job_page = client.post(address, {"split": "98/1/1", "seed": 0}, format="multipart").url
    assert finish_job(Job.objects.latest("pk")) == {"version": 1, "items": 25, "tagged": 21}
    onward = client.get(job_page, headers={"HX-Request": "true"})["HX-Redirect"]
    assert "No items in" not in client.get("/campaigns/").text  # had the reader left meanwhile
    assert "No items in dev, test" in client.get(onward, follow=True).text
    assert "No items in" not in client.get("/campaigns/").text
    assert "No items in dev, test" in client.get(address).text
