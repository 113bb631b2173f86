"""A release's files, each loaded by the program that it is written for."""

import pytest

from tests.fixtures.pairs import released_rows, settled_drafts


@pytest.fixture(autouse=True)
def offline(monkeypatch, tmp_path):
    monkeypatch.setattr("datasets.config.HF_HUB_OFFLINE", True)
    monkeypatch.setattr("datasets.config.HF_DATASETS_CACHE", tmp_path / "datasets")


@pytest.fixture
def withheld(campaign_of, release):
    """A release in the JSON formats, without its test labels."""
    campaign = campaign_of(settled_drafts(range(40)))
    return release(campaign, "superglue", "jsonl", "hulu", withhold_test=True, split=(40, 30, 30))


def test_the_harness_runs_each_split_with_each_prompt(withheld):
    from lm_eval import simple_evaluate
    from lm_eval.tasks import TaskManager

    rows = {row["idx"]: row for row in released_rows(withheld)}
    for package in withheld.packages.all():
        tasks = TaskManager(include_path=package.path, include_defaults=False)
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
