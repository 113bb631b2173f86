import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.campaigns.services.items import add_items
from huwic_base.errors import HuwicError
from tests.fixtures.pairs import released_rows, settled_drafts

TEST_ALONE = {"split": (0, 0, 100), "balance": False}


@pytest.fixture
def campaign(campaign_of):
    return campaign_of(settled_drafts(range(40)))


@pytest.fixture
def score(huwic, tmp_path):
    def score_columns(rows, columns, *options):
        lines = (json.dumps({name: row[name] for name in columns.split()}) for row in rows)
        (path := tmp_path / "mine.jsonl").write_text("\n".join(lines))
        return huwic("score", "settled", path, *options, "--json")["accuracy"]

    return score_columns


def drop_one(campaign):
    campaign.items.filter(pk=campaign.items.first().pk).update(resolution="dropped", final_label="")


def test_predictions_for_an_earlier_release_find_their_items(campaign, release, score):
    rows = released_rows(release(campaign, **TEST_ALONE))
    drop_one(campaign)
    release(campaign, seed=5, **TEST_ALONE)

    assert score(rows, "id label") == score(rows, "idx label") == 1
    assert score([row | {"idx": 39 - row["idx"]} for row in rows], "id idx version label") == 1
    with pytest.raises(HuwicError, match="for release 1, not 2"):
        score(rows, "idx version label")
    assert score(rows, "idx version label", "--release", 1) == 1


def test_predictions_for_other_items_are_refused(campaign, release, score):
    rows = released_rows(release(campaign, **TEST_ALONE))
    drop_one(campaign)
    add_items(campaign, settled_drafts([40]))
    release(campaign, **TEST_ALONE)

    for columns in ("id label", "idx label"):
        with pytest.raises(HuwicError, match="no prediction for idx 40"):
            score(rows, columns)
    with pytest.raises(HuwicError, match="fits both release 1 and release 2"):
        score(rows, "label")
    assert score(rows, "label", "--release", 1) == 1


@pytest.mark.parametrize("columns", ["word label", "idx word label"])
def test_a_prediction_of_another_word_is_refused(campaign, release, score, columns):
    rows = released_rows(release(campaign, **TEST_ALONE))
    assert score(rows, columns) == 1
    renumbered = [row | {"idx": idx} for idx, row in enumerate(reversed(rows))]
    with pytest.raises(HuwicError, match="but that item is of"):
        score(renumbered, columns, "--release", 1)


def test_every_entrance_asks_for_the_column_and_names_it(
    campaign, release, huwic, client_of, admin, tmp_path
):
    rows = released_rows(release(campaign, **TEST_ALONE))
    table = "idx,label,bert\n" + "".join(
        f"{r['idx']},{r['label']},{not r['label']}\n" for r in rows
    )
    (path := tmp_path / "mine.csv").write_text(table)

    def post(prefix, **fields):
        fields |= {"file": SimpleUploadedFile(path.name, table.encode()), "split": "test"}
        return client_of(admin).post(f"{prefix}/campaigns/settled/releases/1/score/", fields)

    with pytest.raises(HuwicError, match="which column"):
        huwic("score", "settled", path)
    assert all("which column" in post(prefix).text for prefix in ("", "/api/v1"))
    result = post("/api/v1", column="bert").json()
    assert (result["accuracy"], result["file"], result["column"]) == (0, "mine.csv", "bert")
    for told in (post("", column="bert").text, huwic("score", "settled", path, "--column", "bert")):
        assert "the column “bert” of mine.csv" in told
