import csv

import pytest
from typer.testing import CliRunner

from benchmarks.quality.blind_test import app
from huwic_base.errors import BadInput


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).output


def rows(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


@pytest.fixture
def draw(tmp_path, made_up_phrases, write_tagged):
    sentences = [f"So/ADV {a}/ADJ {n}/NOUN" for a, n in made_up_phrases]
    corpus = write_tagged(tmp_path / "corpus.conllu", sentences * 2)

    def draw(*more, band="1-100"):
        sheet, key = tmp_path / "sheet.tsv", tmp_path / "key.tsv"
        files = ["--sheet", sheet, "--key", key]
        run("draw", corpus, "--language", "en", "--band", band, "--seed", 1, *files, *more)
        return rows(sheet), rows(key)

    return draw


def test_the_sheet_shows_only_sentences_and_the_key_explains_them(draw, made_up_phrases):
    sheet, key = draw()
    assert list(sheet[0]) == ["id", "adjective", "sentence1", "sentence2"]
    assert sorted(row["presupposed"] for row in key) == ["different", "same"]
    for shown, row in zip(sheet, key, strict=True):
        nouns = row["noun1"], row["noun2"]
        assert [shown["sentence1"], shown["sentence2"]] == [f"So [sharp] {n}" for n in nouns]
        blades = {("honed", noun) in made_up_phrases for noun in nouns}
        assert len(blades) == {"same": 1, "different": 2}[row["presupposed"]]
    assert draw() == (sheet, key)


def test_pairs_seen_before_are_left_out_in_either_order(draw, made_up_phrases, tmp_path):
    nouns = [noun for adjective, noun in made_up_phrases if adjective == "sharp"]
    kept = [{"knife", "axe"}, {"razor", "reply"}]
    lines = [f"sharp,{m},{n}" for m in nouns for n in nouns if m < n and {m, n} not in kept]
    (tmp_path / "seen.csv").write_text("\n".join(["adjective,noun1,noun2", *lines]))
    _sheet, key = draw("--leave-out", tmp_path / "seen.csv")
    assert len(key) == 2
    assert all({row["noun1"], row["noun2"]} in kept for row in key)


def test_a_band_must_be_a_range_of_ranks(draw):
    with pytest.raises(BadInput, match="not a band"):
        draw(band="100-1")


@pytest.fixture
def score(tmp_path):
    def score(labels):
        key = [f"{number}\t1-100\t{'same' if number < 10 else 'different'}" for number in range(21)]
        (tmp_path / "key.tsv").write_text("\n".join(["id\tband\tpresupposed", *key]))
        lines = [f"{number};{label}" for number, label in enumerate(labels)]
        (tmp_path / "sheet.csv").write_text("\r\n".join(["ID;Label", *lines]), "utf-8-sig")
        return run("score", tmp_path / "sheet.csv", tmp_path / "key.tsv")

    return score


def test_shares_have_wilson_intervals(score):
    table = score(["Same"] * 15 + ["different"] * 5 + ["unusable"])
    assert "| 1-100 | 21 | 1 | 100% (72–100) | 50% (24–76) | 75% (53–89) |" in table


@pytest.mark.parametrize(
    ("labels", "message"),
    [(["same"] * 20, "id 20 has no label"), (["same", "maybe"], "line 3: the label is “maybe”")],
)
def test_every_pair_needs_a_known_label(score, labels, message):
    with pytest.raises(BadInput, match=message):
        score(labels)
