import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.models import Usage
from annotation.services.campaigns import configure
from huwic_base.errors import HuwicError
from huwic_base.jobs.models import Job
from induction.models import Inventory
from tests.fixtures.campaigns import answer_all
from tests.fixtures.samples import SENSES, label_of


def usages(campaign):
    rows = Usage.objects.filter(item__campaign=campaign)
    return sorted(rows.values_list("item__external_id", "item__overlap", "text", "start"))


def test_added_words_get_the_usages_of_a_first_draw(draw_sample, huwic, tmp_path):
    campaign = draw_sample(words=["víz.n"], seed=5)
    (table := tmp_path / "senses.csv").write_text(SENSES, "utf-8")
    added = huwic("sample", "add", "sample", "--corpus", "demo", "--senses", table, "--json")
    assert added == {"items": 18, "words": 3}
    assert usages(campaign) == usages(draw_sample("whole", seed=5))

    huwic("export", "sample", tmp_path, "--format", "senseval")
    assert "Added later from “demo”: nehéz.a, tud.v." in (tmp_path / "README.md").read_text()
    with pytest.raises(HuwicError, match="all of these words already"):
        huwic("sample", "add", "sample", "--corpus", "demo", "--senses", table)


def test_an_annotating_linguist_adds_a_word_to_a_running_campaign(
    open_sample, anna, linguist, client_of, finish_job
):
    campaign = open_sample(words=["víz.n"])
    configure(campaign, annotators=[anna, linguist])
    answer_all(anna, campaign, lambda item: label_of(item, 1))
    client, table = client_of(linguist), SimpleUploadedFile("senses.csv", SENSES.encode())
    wanted = {"corpus": "demo", "words": ["tud.v"], "senses": table, "double": 2}
    accepted = client.post("/api/v1/campaigns/sample/add-words/", wanted, format="multipart")
    finish_job(Job.objects.latest("pk"))
    assert client.get(accepted["Location"]).json()["result"] == {"items": 10, "words": 2}
    given = answer_all(anna, campaign, lambda item: label_of(item, 2))
    assert [answer.item.lemma for answer in given] == ["tud"] * 3


def test_a_word_is_refused_if_it_is_there_lacks_senses_or_comes_too_late(open_sample, huwic):
    campaign = open_sample(words=["víz.n"])
    for state, word, message in [
        ("open", "víz.n", "has víz.n already"),
        ("paused", "tud.v", "bring the senses of tud.v"),
        ("closed", "tud.v", "closed"),
    ]:
        configure(campaign, state=state)
        with pytest.raises(HuwicError, match=message):
            huwic("sample", "add", "sample", "--corpus", "demo", "--word", word)
    assert campaign.words.count() == 1


def test_a_sense_whose_synonym_means_other_is_kept(huwic, tmp_path, draw_sample):
    (file := tmp_path / "senses.txt").write_text("nehéz : egyéb\nkő, zsák\n", "utf-8")
    huwic("inventory", "import", "own", file, "--accept")
    campaign = draw_sample(senses=None, inventory=Inventory.objects.named("own"))
    assert campaign.words.get().senses.get(number=1).name == "egyéb (1)"
