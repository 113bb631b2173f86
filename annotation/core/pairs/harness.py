"""A release's tasks for lm-evaluation-harness: one for each split to score and each prompt."""

from importlib.resources import files
from typing import Any, NamedTuple

from annotation.core.formats.dataset_format import DatasetFormat
from annotation.core.formats.records import DEV, TEST, TRAIN
from annotation.core.releases.markdown import Datasheet
from annotation.core.releases.packaging import as_yaml

_LOADER = "lm_eval_items"
"""The module beside this one that goes out with the tasks."""
_ACCURACY = {"metric": "acc", "aggregation": "mean", "higher_is_better": True}


class _Prompt(NamedTuple):
    text: str
    choices: tuple[str, str]
    """For different senses, and for the same. Scoring logged samples relies on this order."""


def _marked(side: int) -> str:
    """A Jinja template of a sentence with its target marked, since the word may be there twice."""
    sentence, start, end = (f"{key}{side}" for key in ("sentence", "start", "end"))
    cuts = (f":{start}", f"{start}:{end}", f"{end}:")
    return "**".join(f"{{{{{sentence}[{cut}]}}}}" for cut in cuts)


_PROMPTS = {
    "hu": _Prompt(
        f"1. mondat: {_marked(1)}\n2. mondat: {_marked(2)}\n"
        "Kérdés: Ugyanazt jelenti a kiemelt szó („{{word}}”) a két mondatban? Igen vagy nem?\n"
        "Válasz:",
        ("nem", "igen"),
    ),
    "en": _Prompt(
        f"Sentence 1: {_marked(1)}\nSentence 2: {_marked(2)}\n"
        'Question: Does the marked word ("{{word}}") mean the same in both sentences? Yes or no?\n'
        "Answer:",
        ("no", "yes"),
    ),
}


def scored_splits(sheet: Datasheet, form: DatasetFormat) -> list[str]:
    """The splits that have tasks."""
    return [split for split in (DEV, TEST) if split in form.files_with_items(sheet["splits"])]


def task_name(split: str, language: str = "") -> str:
    """Without a language, the tag that runs the split with every prompt.

    >>> task_name("test", "hu"), task_name("dev")
    ('huwic_test_hu', 'huwic_dev')
    """
    return "_".join(filter(None, ("huwic", split, language)))


def harness_files(sheet: Datasheet, form: DatasetFormat) -> dict[str, str]:
    """The text of each task and of their loader, by file name. None for a format without JSON."""
    loader = f"custom_dataset: !function {_LOADER}.load\n"
    tasks = {
        f"lm_eval_{split}_{language}.yaml": as_yaml(_task(sheet, form, split, language)) + loader
        for split in scored_splits(sheet, form)
        for language in _PROMPTS
    }
    source = files(__package__).joinpath(f"{_LOADER}.py").read_text("utf-8")
    return tasks and tasks | {f"{_LOADER}.py": source}


def _task(sheet: Datasheet, form: DatasetFormat, split: str, language: str) -> dict[str, Any]:
    paths, prompt = form.files_with_items(sheet["splits"]), _PROMPTS[language]
    is_withheld = split == TEST and sheet["options"]["withhold_test"]
    return {
        "task": task_name(split, language),
        "tag": task_name(split),
        "dataset_kwargs": {"files": {key: paths[key] for key in (TRAIN, split) if key in paths}},
        **({"training_split": TRAIN, "fewshot_split": TRAIN} if TRAIN in paths else {}),
        "test_split": split,
        "output_type": "multiple_choice",
        "doc_to_text": prompt.text,
        "doc_to_choice": list(prompt.choices),
        "doc_to_target": "label",
        # Without labels there is no accuracy: the logged samples are the submission.
        "metric_list": [] if is_withheld else [_ACCURACY],
        "metadata": {"version": sheet["version"]},
    }
