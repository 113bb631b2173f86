import csv
import json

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
def draw(tmp_path):
    def draw(*arguments):
        sheet, key = tmp_path / "sheet.tsv", tmp_path / "key.tsv"
        run(*arguments, "--seed", 1, "--sheet", sheet, "--key", key)
        return rows(sheet), rows(key)

    return draw


def test_two_collocates_of_one_class_are_paired(draw, tmp_path, made_up_phrases, write_tagged):
    sentences = [f"So/ADV {a}/ADJ {n}/NOUN" for a, n in made_up_phrases]
    corpus = write_tagged(tmp_path / "corpus.conllu", sentences * 2)
    [shown], [row] = draw("classes", corpus, "--language", "en")
    nouns = row["collocate1"], row["collocate2"]
    assert [shown["sentence1"], shown["sentence2"]] == [f"So [sharp] {noun}" for noun in nouns]
    assert len({("honed", noun) in made_up_phrases for noun in nouns}) == 1


def test_the_sheet_of_a_draft_shows_only_sentences(draw, tmp_path):
    item = {"word": "éles", "pos": "ADJ", "presupposed": "different"}
    for place, noun in (("1", "kés"), ("2", "ész")):
        usage = {"sentence": f"Az éles {noun}.", "start": 3, "end": 7, "collocate": noun}
        item |= {key + place: value for key, value in usage.items()}
    (tmp_path / "items.jsonl").write_text(json.dumps(item))
    (tmp_path / "hu.vec").write_text("2 2\nkés 1 0\nész 3 4\n", "utf-8")
    [shown], [row] = draw("draft", tmp_path / "items.jsonl", "--vectors", tmp_path / "hu.vec")
    assert list(shown.values()) == ["1", "éles", "Az [éles] kés.", "Az [éles] ész."]
    assert (row["group"], row["presupposed"], row["cosine"]) == ("ADJ", "different", "0.600")


@pytest.fixture
def score(tmp_path):
    def score(labels):
        key = [f"{n}\tADJ\t{'same' if n < 10 else 'different'}\t{-n % 18}" for n in range(21)]
        (tmp_path / "key.tsv").write_text("\n".join(["id\tgroup\tpresupposed\tcosine", *key]))
        lines = [f"{number};{label}" for number, label in enumerate(labels)]
        (tmp_path / "sheet.csv").write_text("\r\n".join(["ID;Label", *lines]), "utf-8-sig")
        return run("score", tmp_path / "sheet.csv", tmp_path / "key.tsv")

    return score


def test_shares_have_wilson_intervals(score):
    table = score(["Same"] * 15 + ["different"] * 5 + ["unusable"])
    assert "| ADJ | 21 | 71% (50–86) | 24% (11–45) | 5% (1–23) | 75% (53–89) | 87% |" in table


@pytest.mark.parametrize(
    ("labels", "message"),
    [(["same"] * 20, "id 20 has no label"), (["same", "maybe"], "line 3: the label is “maybe”")],
)
def test_every_pair_needs_a_known_label(score, labels, message):
    with pytest.raises(BadInput, match=message):
        score(labels)
