"""The datasheet of a release of pairs, as Markdown."""

from collections.abc import Iterator, Mapping
from typing import Any

from annotation.core.campaigns.parts_of_speech import pos_title
from annotation.core.formats.dataset_format import DatasetFormat
from annotation.core.formats.records import DEV
from annotation.core.pairs import datasheet_campaigns as campaigns
from annotation.core.pairs.datasheet_findings import (
    accuracy_in_words,
    key_facts,
    limitations,
    summary,
    uneven_splits,
)
from annotation.core.pairs.harness import scored_splits, task_name
from annotation.core.pairs.shortcut_wording import (
    baseline_rows,
    baseline_rows_by_pos,
    how_scored,
    parts_of,
    shortcut_verdict,
)
from annotation.core.releases import sections
from annotation.core.releases.accuracy import BAND
from annotation.core.releases.markdown import Datasheet, bullets, escaped, fenced, table
from induction.core.corpus.collocates import VERB

_FILES_LISTED = 8


def markdown(sheet: Datasheet, form: DatasetFormat) -> str:
    """The README of a package, from the release's datasheet and the package's format."""
    parts = [
        *sections.opening(sheet, summary(sheet), _card(sheet, form)),
        *_warning(sheet),
        *sections.at_a_glance(sheet, key_facts(sheet)),
        *sections.use_and_limitations(sheet, limitations(sheet)),
        *_shortcuts(sheet),
        *_composition(sheet),
        *sections.texts(sheet),
        *_source_mix(sheet),
        *campaigns.making(sheet),
        *campaigns.annotation(sheet),
        *_using(sheet, form),
        *sections.licence_and_citation(sheet),
        *sections.references(campaigns.works_cited(sheet)),
        *campaigns.appendix(sheet),
        *sections.checksums(sheet),
    ]
    return "\n\n".join(parts) + "\n"


def _card(sheet: Datasheet, form: DatasetFormat) -> dict[str, Any]:
    card: dict[str, Any] = {
        "task_categories": ["text-classification"],
        "tags": ["word-in-context", "word-sense-disambiguation"],
    }
    if form.data_files:
        files = [
            {"split": "validation" if split == DEV else split, "path": path}
            for split, path in form.files_with_items(sheet["splits"]).items()
        ]
        if len(set(form.data_files.values())) == 1:
            files = [{"split": "items", "path": files[0]["path"]}]
        card["configs"] = [{"config_name": "default", "data_files": files}]
        card["dataset_info"] = {"features": _features(form.types)}
    return card


def _features(types: Mapping[str, object]) -> list[dict[str, Any]]:
    return [
        {"name": name, **({"list": _features(kind)} if isinstance(kind, dict) else {"dtype": kind})}
        for name, kind in types.items()
    ]


def _warning(sheet: Datasheet) -> Iterator[str]:
    if sheet["unverified"]:
        yield (
            f"**Unverified.** {sheet['unverified']:,} of the {sheet['items']:,} labels are only "
            "presupposed: they follow from the senses or the file that the items were made from, "
            "and no annotation has confirmed them. Do not use this as a benchmark."
        )


def _shortcuts(sheet: Datasheet) -> Iterator[str]:
    scored, method = how_scored(sheet)
    yield "## Shortcuts"
    yield (
        "A shortcut is a classifier that guesses the label from a surface cue, such as the "
        "similarity of the two collocates (the words that the target stands with). Each takes the "
        "best threshold on its cue, and “All cues together” is a logistic regression on them "
        "all. A system shows knowledge of meaning only as far as it beats them."
    )
    if verdict := shortcut_verdict(sheet):
        yield bullets(verdict)
    yield f"{method} Accuracy is given with Wilson’s 95% interval, and the items that it covers."
    yield table(
        ("Baseline", scored, "Test", "Hard subset"),
        ([name, *map(accuracy_in_words, results)] for name, results in baseline_rows(sheet)),
    )
    if parts := parts_of(sheet):
        yield f"Each part of speech has classifiers of its own. {scored}, by part of speech:"
        yield table(
            ("Baseline", *map(pos_title, parts)),
            ([name, *map(accuracy_in_words, each)] for name, each in baseline_rows_by_pos(sheet)),
        )
    if sheet["hard"]:
        yield (
            f"The hard subset has {sheet['hard']:,} items: in each split and each band of {BAND} "
            "in the collocates’ similarity, as many of one label as of the other. That similarity "
            f"is the cosine in the word vectors “{escaped(sheet['vectors'])}”. The release’s "
            "`jsonl` format marks the subset, except in a withheld test set."
        )
    else:
        yield "There is no hard subset. It needs vectors, and items whose collocates are known."


def _composition(sheet: Datasheet) -> Iterator[str]:
    options, parts = sheet["options"], parts_of(sheet)
    columns = ("items", "same", "different", "adjectives")
    yield "## Composition"
    yield table(
        ("Split", "Items", "Same", "Different", "Words"),
        ([split, *(row[column] for column in columns)] for split, row in sheet["splits"].items()),
    )
    if parts:
        yield table(
            ("Part of speech", "Split", "Items", "Same", "Different", "Words"),
            (
                [pos_title(pos), split, *(row[column] for column in columns)]
                for pos, own in parts.items()
                for split, row in own["splits"].items()
            ),
        )
    facts: list[Any] = [
        "Only items with a label are released. No word is in two splits, and adjectives that "
        "share a set of near-synonyms and a noun are in one.",
        "campaigns" in sheet and "No sentence is in two items, even of different campaigns.",
        parts and "A word is a lemma with its part of speech. Words of one spelling share a split.",
        options["per_adjective"] and f"A word has at most {options['per_adjective']} items.",
        _balance(sheet),
        options["withhold_test"] and "Test labels are withheld, with their answers and senses.",
        options["hard_only"] and "This is the hard subset alone.",
        options["resplit"] and "It was split afresh: do not mix it with earlier releases.",
        f"Items were chosen and split with the seed {options['seed']}.",
    ]
    yield " ".join(filter(None, facts))


def _balance(sheet: Datasheet) -> str:
    if not sheet["options"]["balance"]:
        return "The labels were not balanced."
    if uneven := uneven_splits(sheet):
        return f"Keeping an earlier release’s items has left {' and '.join(uneven)} out of balance."
    return f"Each split is balanced{' in each part of speech' if parts_of(sheet) else ''}."


def _source_mix(sheet: Datasheet) -> Iterator[str]:
    rows = []
    for group in sheet["sources"]:
        rows.append([group["name"], group["sentences"], f"{group['share']:.0%}"])
        if 1 < len(group["files"]) <= _FILES_LISTED:
            rows += [[f"… {name}", count, ""] for name, count in group["files"]]
    if rows:
        yield table(("Source", "Sentences", "Share"), rows)


def _using(sheet: Datasheet, form: DatasetFormat) -> Iterator[str]:
    yield "## Using the files"
    facts: list[Any] = [
        f"This folder has the format {form.title}. {form.labels}",
        form.types
        and "`word` is the lemma. `start1` and `end1` are its offsets in `sentence1`, and likewise "
        "in `sentence2`.",
        "Offsets count Unicode code points from 0, end exclusive.",
        sheet["options"]["withhold_test"]
        and "To be scored on test, send the makers a prediction for each of its items.",
        form.has_notes
        and f"Annotators’ notes are {'included' if sheet['with_notes'] else 'left out'}.",
        "`croissant.json` describes the files, and `datasheet.json` has this page’s figures.",
    ]
    yield " ".join(filter(None, facts))
    if VERB in sheet.get("by_pos", ()):
        yield (
            "Where a verb and its preverb stand apart, the offsets give the verb alone. The word "
            "has both: for “tűnik fel” it is “feltűnik”, and the offsets give “tűnik”."
        )
    if form.data_files:
        yield 'In this folder, `datasets.load_dataset(".")` loads the items.'
    if splits := scored_splits(sheet, form):
        names = ", ".join(f"`{task_name(split)}`" for split in splits)
        yield (
            f"lm-evaluation-harness runs {names} with a Hungarian and an English prompt. Add `_hu` "
            "or `_en` for one of them."
        )
        yield fenced(
            "lm_eval --model hf --model_args pretrained=MODEL --include_path . "
            f"--tasks {task_name(splits[-1])} --log_samples --output_path results",
            "sh",
        )
        if sheet["options"]["withhold_test"]:
            yield "The test tasks report no accuracy. The makers can score their logged samples."
