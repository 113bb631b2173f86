import re
from collections import Counter

import pytest

from annotation.adjudication.services import decide
from annotation.campaigns.models import Campaign
from annotation.campaigns.selectors.access import access_in
from annotation.campaigns.services.items import set_purpose
from annotation.core.senses.senseval_reading import read_sample
from huwic_base.errors import HuwicError
from tests.fixtures.campaigns import answer_all
from tests.fixtures.samples import always, label_of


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
