"""A release's files, each loaded by the program that it is written for."""

import shutil

import pytest
import yaml
from markdown_it import MarkdownIt

from tests.fixtures.campaigns import answer_all
from tests.fixtures.pairs import json_lines, released_rows, settled_drafts
from tests.fixtures.samples import always

TITLE = '1e3: "WiC" & *co* #1 {x} <b> \\ 100%'
DESCRIPTION = [
    *("--title", TITLE, "--author", "Kis, Anna and Béla", "--author", "- null & Co"),
    *("--licence", "CC BY-SA 4.0", "--year", "2027", "--url", "https://example.org/a_b"),
    *("--citation", "Kis (2027).\n---\n# [A](https://example.org)"),
    *("--intended-use", "Tests.\n\n1. <script>\n===", "--annotators", "www.example.org"),
]


@pytest.fixture(autouse=True)
def offline(monkeypatch, tmp_path):
    monkeypatch.setattr("datasets.config.HF_HUB_OFFLINE", True)
    monkeypatch.setattr("datasets.config.HF_DATASETS_CACHE", tmp_path / "datasets")


@pytest.fixture
def withheld(campaign_of, release, huwic):
    """An awkwardly described release in the JSON formats, without its test labels."""
    campaign = campaign_of(settled_drafts(range(40)))
    huwic("describe", "settled", *DESCRIPTION)
    return release(campaign, "superglue", "jsonl", "hulu", withhold_test=True, split=(40, 30, 30))


def labels_of(rows):
    """By idx. HuLU has that as its id, and both it and the label as text."""

    def text(value):
        return value.decode() if isinstance(value, bytes) else value

    labels = {int(text(row.get("idx", row.get("id")))): text(row.get("label")) for row in rows}
    return {idx: None if label is None else int(label) for idx, label in labels.items()}


def croissant_records(folder):
    import mlcroissant

    dataset = mlcroissant.Dataset(folder / "croissant.json")
    return dataset.metadata, {
        each.id: [
            {key.partition("/")[2]: value for key, value in record.items()}
            for record in dataset.records(each.id)
        ]
        for each in dataset.metadata.record_sets
    }


def test_datasets_loads_each_split(withheld):
    from datasets import load_dataset

    rows = released_rows(withheld)
    for package in withheld.packages.all():
        loaded = load_dataset(str(package.path))
        splits = ["items"] if package.format == "jsonl" else ["train", "validation", "test"]
        assert list(loaded) == splits
        assert labels_of(row for split in loaded.values() for row in split) == labels_of(rows)
    test = json_lines(withheld.packages.get(format="superglue").path / "test.jsonl")
    assert {"label" in row for row in test} == {False}


def test_mlcroissant_validates_and_reads_the_records(withheld):
    for package in withheld.packages.all():
        metadata, records = croissant_records(package.path)
        assert not metadata.ctx.issues.warnings
        assert (metadata.name, metadata.version) == (TITLE, "1.0.0")
        assert [each.name for each in metadata.creators] == ["Anna and Béla Kis", "- null & Co"]
        assert metadata.license == ["https://spdx.org/licenses/CC-BY-SA-4.0.html"]
        read = [row for rows in records.values() for row in rows]
        assert labels_of(read) == labels_of(released_rows(withheld))


def test_mlcroissant_reads_a_lexical_sample(open_sample, anna, release):
    campaign = open_sample(double=0, single=2)
    answer_all(anna, campaign, always(1))
    folder = release(campaign, "senseval").packages.get().path
    metadata, records = croissant_records(folder)
    assert (metadata.creators, metadata.license, metadata.cite_as) == ([], None, None)
    senses = {row["id"] for row in records["senses"]}
    assert {row["label"] for row in records["answers"]} & senses
    assert not (folder / "CITATION.cff").exists()
    assert "\nlicense: unknown\n" in (folder / "README.md").read_text()


def test_the_description_stays_text_in_yaml_markdown_and_bibtex(withheld):
    from huggingface_hub import DatasetCard

    folder = withheld.packages.first().path
    card = DatasetCard.load(folder / "README.md")
    assert (card.data.pretty_name, card.data.license) == (f"{TITLE}, release 1", "cc-by-sa-4.0")
    html = MarkdownIt("commonmark").enable("table").render(card.text)
    assert html.count("<h1") == 1
    assert not [tag for tag in ("<a ", "<b>", "<script", "<ol", "<hr") if tag in html]
    assert (
        "@misc{settled-v1,\n"
        r"""  title = {{1e3: "WiC" \& *co* \#1 \textbraceleft{}x\textbraceright{} """
        "\\textless{}b\\textgreater{} \\textbackslash{} 100\\%}},\n"
        "  author = {Kis, Anna {and} Béla and {- null \\& Co}},\n"
    ) in card.text
    cited = yaml.safe_load((folder / "CITATION.cff").read_text())
    assert (cited["title"], cited["license"]) == (TITLE, "CC-BY-SA-4.0")
    assert cited["authors"] == [
        {"family-names": "Kis", "given-names": "Anna and Béla"},
        {"name": "- null & Co"},
    ]


def test_the_harness_runs_each_split_with_each_prompt(withheld, tmp_path):
    from lm_eval import simple_evaluate
    from lm_eval.tasks import TaskManager

    rows = {row["idx"]: row for row in released_rows(withheld)}
    for package in withheld.packages.all():
        folder = shutil.copytree(package.path, tmp_path / package.format)
        tasks = TaskManager(include_path=folder, include_defaults=False)
        run = simple_evaluate(
            "dummy", tasks=["huwic_dev", "huwic_test"], task_manager=tasks, bootstrap_iters=0
        )
        for language, choices in (("hu", [" nem", " igen"]), ("en", [" no", " yes"])):
            assert "acc,none" in run["results"][f"huwic_dev_{language}"]
            assert "acc,none" not in run["results"][f"huwic_test_{language}"]
            for split in ("dev", "test"):
                samples = run["samples"][f"huwic_{split}_{language}"]
                assert len(samples) == withheld.datasheet["splits"][split]["items"] > 0
                for sample in samples:
                    doc, (prompt, _choice) = sample["doc"], sample["arguments"][0]
                    row = rows[doc["idx"] if "idx" in doc else int(doc["id"])]
                    assert (row["split"], doc["version"]) == (split, 1)
                    assert sample["target"] == {None: -1, False: 0, True: 1}[row["label"]]
                    assert [choice for _prompt, choice in sample["arguments"]] == choices
                    assert row["sentence2"].replace("szép", "**szép**") in prompt
