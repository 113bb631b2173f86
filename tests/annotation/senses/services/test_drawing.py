from collections import Counter
from itertools import groupby

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.campaigns.models import Campaign, ItemUsage
from annotation.campaigns.services.answers import record_answer
from annotation.campaigns.services.campaigns import configure
from annotation.campaigns.services.items import set_purpose
from huwic_base.errors import BadInput, HuwicError, Refused
from huwic_base.jobs.models import Job
from induction.review.models import Inventory
from tests.fixtures.campaigns import answer_all
from tests.fixtures.locks import held_elsewhere
from tests.fixtures.samples import SENSES, always, label_of


def usages(campaign):
    rows = ItemUsage.objects.filter(item__campaign=campaign)
    return sorted(rows.values_list("item__external_id", "item__overlap", "text", "start"))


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


@pytest.mark.django_db(transaction=True)
def test_the_campaign_is_not_locked_while_words_are_drawn(draw_sample, huwic, monkeypatch):
    from annotation.core.senses import drawing

    campaign, draw, drawn = draw_sample(words=["víz.n"]), drawing.draw, []

    def lock_after_each_word(*arguments):
        for word in draw(*arguments):
            yield word
            with held_elsewhere(Campaign.objects.select_for_update(nowait=True, no_key=True).get):
                drawn.append(word.name)

    monkeypatch.setattr(drawing, "draw", lock_after_each_word)
    huwic("sample", "add", "sample", "--corpus", "demo", "--word", "tud.v", "--word", "nehéz.a")
    assert (len(drawn), campaign.words.count()) == (2, 3)
