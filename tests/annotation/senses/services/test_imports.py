"""The real Senseval files, through the commands."""

from statistics import fmean

import pytest
from lxml import etree

from annotation.core.senses.accuracies import summary
from annotation.core.senses.baselines import score_word
from annotation.core.senses.senseval_reading import read_sample

SAMPLES = {
    "line-train": (374, None),
    "senseval2_test_excerpt": (399, "senseval2"),
    "senseval3_test_excerpt": (129, "senseval3"),
}


def files_of(shared, stem):
    folder, edition = shared / "data/samples/senseval", SAMPLES[stem][1]
    more = {"key": folder / f"{stem}.key", "sense_map": folder / f"{edition}.sensemap"}
    return folder / f"{stem}.xml", more if edition else {}


def contents(sample):
    return {
        (word.name, each.id): (each.markup, each.senses, each.attributes)
        for word in sample.words
        for each in word.usages
    }, {word.name: word.senses for word in sample.words}


@pytest.mark.parametrize("stem", SAMPLES)
def test_each_sample_survives_a_round_trip(shared, huwic, tmp_path, stem):
    file, more = files_of(shared, stem)
    options = [
        part for name, path in more.items() for part in (f"--{name.replace('_', '-')}", path)
    ]
    assert huwic("sample", "import", "s", file, *options, "--json")["items"] == SAMPLES[stem][0]
    assert (
        huwic("export", "s", tmp_path, "--format", "senseval", "--json")["items"]
        == SAMPLES[stem][0]
    )

    again = {"key": tmp_path / "corpus.key", "sense_map": tmp_path / "corpus.sensemap"}
    original = contents(read_sample(file, **more))
    assert contents(read_sample(tmp_path / "corpus.xml", **again)) == original
    assert contents(read_sample(tmp_path / "corpus.xml"))[0] == original[0]
    if stem.startswith("senseval2"):
        root = etree.parse(tmp_path / "corpus.xml")
        assert len(root.findall(".//sat")) == len(root.findall(".//head[@sats]")) == 17
        assert sum(len(answers) > 1 for _text, answers, _more in original[0].values()) == 48


def test_baselines_on_line(shared, huwic):
    huwic("sample", "import", "line", files_of(shared, "line-train")[0])
    figures = huwic("baseline", "line", "--json")
    accuracy = figures["accuracy"]
    assert accuracy["mfs"] == 196 / 374
    assert accuracy["best"] >= 0.95
    assert accuracy["naive_bayes"] > 0.94
    assert accuracy["tree"] > 0.8
    assert "word forms" in figures["notes"][0]


def test_the_stronger_model_beats_naive_bayes_on_average(shared):
    accuracies = []
    for stem in SAMPLES:
        file, more = files_of(shared, stem)
        scores = list(map(score_word, read_sample(file, **more).words))
        accuracies.append(summary(scores)["accuracy"])
    assert fmean(a["best"] for a in accuracies) > fmean(a["naive_bayes"] for a in accuracies)
