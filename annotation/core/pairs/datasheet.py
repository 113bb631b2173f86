"""A release's datasheet (Gebru et al. 2021) as Markdown, with a header that Hugging Face reads.

It is published with the data, so it is in English whatever the language of the pages.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import asdict

from annotation.core.agreement.estimates import interval_to_show
from annotation.core.campaigns.origins import read_origin
from annotation.core.campaigns.parts_of_speech import pos_title
from annotation.core.formats.dataset_format import DatasetFormat
from annotation.core.formats.records import DEV
from annotation.core.pairs.origins import PAIR_ORIGINS, DrawnPairs
from annotation.core.pairs.shortcut_wording import (
    baseline_rows,
    baseline_rows_by_pos,
    how_scored,
    parts_of,
    shortcut_verdict,
)
from annotation.core.releases.accuracy import BAND
from annotation.core.releases.joined import campaign_sheets
from annotation.core.releases.markdown import (
    Datasheet,
    coefficient,
    credits_table,
    escaped,
    guidelines,
    table,
    title,
)
from induction.core.corpus.collocates import ADJECTIVE, VERB

_FILES_LISTED = 8
_COEFFICIENTS = {
    "observed": "Observed agreement",
    "cohen_kappa": "Cohen’s kappa",
    "fleiss_kappa": "Fleiss’ kappa",
    "alpha": "Krippendorff’s alpha",
}


def uneven_splits(sheet: Datasheet) -> list[str]:
    """The splits that have more items of one label than of the other, in any part of speech."""
    parts = [own["splits"] for own in parts_of(sheet).values() or [sheet]]
    return [
        split
        for split in sheet["splits"]
        if any(splits[split]["same"] != splits[split]["different"] for splits in parts)
    ]


def markdown(sheet: Datasheet, form: DatasetFormat) -> str:
    """The README of a package, from the release's datasheet and the package's format."""
    parts = [_header(sheet, form), *_introduction(sheet, form)]
    parts += _sources(sheet)
    for own in campaign_sheets(sheet):
        parts += [f"# The campaign {escaped(own['campaign'])}"] * ("campaigns" in sheet)
        parts += [*_making({**sheet, **own}), *_annotation({**sheet, **own})]
    parts += [*_difficulty(sheet), *_files(sheet)]
    return "\n\n".join(parts) + "\n"


def _header(sheet: Datasheet, form: DatasetFormat) -> str:
    """YAML, of which JSON is a part."""
    fields: dict[str, Any] = {
        "pretty_name": f"{sheet['campaign']} {sheet['version']}",
        "language": [sheet["language"]],
        "task_categories": ["text-classification"],
    }
    if form.data_files:
        files = [
            {"split": "validation" if split == DEV else split, "path": path}
            for split, path in form.data_files.items()
            if sheet["splits"][split]["items"]
        ]
        if len(set(form.data_files.values())) == 1:
            files = [{"split": "items", "path": files[0]["path"]}]
        fields["configs"] = [{"config_name": "default", "data_files": files}]
        fields["dataset_info"] = {"features": _features(form.types)}
    lines = (f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in fields.items())
    return "\n".join(["---", *lines, "---"])


def _features(types: Mapping[str, object]) -> list[dict[str, Any]]:
    return [
        {"name": name, **({"list": _features(kind)} if isinstance(kind, dict) else {"dtype": kind})}
        for name, kind in types.items()
    ]


def _introduction(sheet: Datasheet, form: DatasetFormat) -> Iterator[str]:
    options = sheet["options"]
    yield title(sheet)
    if sheet["unverified"]:
        yield (
            f"**Unverified.** {sheet['unverified']:,} of the {sheet['items']:,} labels are only "
            "presupposed: no annotation has confirmed them. Do not use this as a benchmark."
        )
    yield (
        "A Word-in-Context dataset: does the word have the same sense in both sentences? "
        f"{form.labels} Offsets count Unicode code points from 0, end exclusive. Items without a "
        "label are left out."
    )
    if VERB in sheet.get("by_pos", ()):
        yield (
            "Where a verb and its preverb stand apart, the offsets give the verb alone. The word "
            "has both: for “tűnik fel” it is “feltűnik”, and the offsets give “tűnik”."
        )
    columns = ("items", "same", "different", "adjectives")
    yield table(
        ("Split", "Items", "Same", "Different", "Words"),
        ([split, *(row[column] for column in columns)] for split, row in sheet["splits"].items()),
    )
    if parts := parts_of(sheet):
        yield table(
            ("Part of speech", "Split", "Items", "Same", "Different", "Words"),
            (
                [pos_title(pos), split, *(row[column] for column in columns)]
                for pos, own in parts.items()
                for split, row in own["splits"].items()
            ),
        )
    facts: list[Any] = [
        "No word is in two splits, and adjectives that share a clique and a noun are in one.",
        parts and "A word is a lemma with its part of speech. Words of one spelling share a split.",
        options["per_adjective"] and f"A word has at most {options['per_adjective']} items.",
        _balance(sheet),
        options["withhold_test"] and "Test labels are withheld, with their answers and senses.",
        form.has_notes
        and f"Annotators’ notes are {'included' if sheet['with_notes'] else 'left out'}.",
        options["hard_only"] and "This is the hard subset alone.",
        options["resplit"] and "It was split afresh: do not mix it with earlier releases.",
        f"Made with HuWiC Workbench {sheet['software']} and the seed {options['seed']}.",
    ]
    yield " ".join(filter(None, facts))


def _balance(sheet: Datasheet) -> str:
    if not sheet["options"]["balance"]:
        return "The labels were not balanced."
    if uneven := uneven_splits(sheet):
        return f"Keeping an earlier release’s items has left {' and '.join(uneven)} out of balance."
    return f"Each split is balanced{' in each part of speech' if parts_of(sheet) else ''}."


def _sources(sheet: Datasheet) -> Iterator[str]:
    yield "## Sources"
    rows = []
    for group in sheet["sources"]:
        rows.append([group["name"], group["sentences"], f"{group['share']:.0%}"])
        if 1 < len(group["files"]) <= _FILES_LISTED:
            rows += [[f"… {name}", count, ""] for name, count in group["files"]]
    if rows:
        yield table(("Source", "Sentences", "Share"), rows)
    for own in campaign_sheets(sheet):
        yield credits_table(read_origin(own["origin"], PAIR_ORIGINS))


def _making(sheet: Datasheet) -> Iterator[str]:
    origin = read_origin(sheet["origin"], PAIR_ORIGINS)
    yield "## How the items were made"
    if isinstance(origin, DrawnPairs):
        names = ", ".join(f"“{escaped(name)}”" for name in origin.inventories)
        kind = "inventories" if origin.further_inventories else "inventory"
        phrase = "word–collocate" if {*sheet.get("by_pos", ())} - {ADJECTIVE} else "adjective–noun"
        yield (
            f"Pairs were drawn from the sense {kind} {names}, after Héja and Ligeti-Nagy (2022). "
            f"No {phrase} pair and no sentence stands in two items."
        )
        settings = [(f"Run {run.name}", run.parameters) for run in origin.runs]
        settings += [("Pairs", asdict(origin.recipe))]
        settings += [("Top-up", asdict(top_up)) for top_up in origin.top_ups]
        yield table(("Step", "Settings"), ([step, _settings(values)] for step, values in settings))
    yield table(("Stage", "Count"), sheet["funnel"])


def _annotation(sheet: Datasheet) -> Iterator[str]:
    agreement = sheet["agreement"]
    yield "## Annotation"
    yield f"Settings: {escaped(_settings(sheet['annotation']))}. People appear under pseudonyms."
    yield table(("How the label came about", "Items"), sheet["resolutions"].items())
    if agreement["items"]:
        yield f"Agreement of the independent answers, on {agreement['items']:,} campaign items:"
        yield table(
            ("Measure", "Value", "95% interval"),
            (
                [measure, coefficient(agreement[name]), _interval(agreement[f"{name}_interval"])]
                for name, measure in _COEFFICIENTS.items()
            ),
        )
        if by_pos := agreement.get("by_pos"):
            yield table(
                ("Part of speech", "Items", "Observed agreement", "Alpha", "95% interval"),
                (
                    [
                        pos_title(pos),
                        own["items"],
                        coefficient(own["observed"]),
                        coefficient(own["alpha"]),
                        _interval(own["alpha_interval"]),
                    ]
                    for pos, own in by_pos.items()
                ),
            )
    else:
        yield "Agreement is undefined: no item has two independent answers."
    yield "What became of the presupposed labels of the released items, tie-breaks aside:"
    yield table(
        ("Presupposed", "Confirmed", "Overturned"),
        ([name, row["confirmed"], row["overturned"]] for name, row in sheet["presupposed"].items()),
    )
    yield from guidelines(sheet, "###")


def _difficulty(sheet: Datasheet) -> Iterator[str]:
    scored, method = how_scored(sheet)
    yield "## Shortcut baselines"
    yield f"{method} Accuracy is given with Wilson’s 95% interval, and the items that it covers."
    yield table(
        ("Baseline", scored, "Test", "Hard subset"),
        ([name, *map(_accuracy, results)] for name, results in baseline_rows(sheet)),
    )
    if parts := parts_of(sheet):
        yield f"Each part of speech has classifiers of its own. {scored}, by part of speech:"
        yield table(
            ("Baseline", *map(pos_title, parts)),
            ([name, *map(_accuracy, results)] for name, results in baseline_rows_by_pos(sheet)),
        )
    if verdict := shortcut_verdict(sheet):
        yield " ".join(verdict)
    if sheet["hard"]:
        yield (
            f"Similarity by vectors is the cosine in “{escaped(sheet['vectors'])}”. The hard "
            f"subset has {sheet['hard']:,} items: in each split and each band of {BAND} in "
            "similarity, as many of one label as of the other. The full JSON Lines mark it."
        )
    else:
        yield "There is no hard subset. It needs vectors, and items whose nouns are known."


def _files(sheet: Datasheet) -> Iterator[str]:
    yield "## Files"
    yield table(("File", "SHA-256"), sheet["checksums"].items())


def _accuracy(result: Datasheet) -> str:
    if not result["items"]:
        return "–"
    low, high = result["interval"]
    return f"{result['accuracy']:.1%} ({100 * low:.1f}–{100 * high:.1f}) of {result['items']:,}"


def _interval(ends: Sequence[float] | None) -> str:
    shown = interval_to_show(ends)
    return " to ".join(map(coefficient, shown)) if shown else "–"


def _settings(values: Datasheet) -> str:
    return ", ".join(
        f"{name.replace('_', '-')} {value if isinstance(value, str) else _compact(value)}"
        for name, value in values.items()
        if value not in (None, (), [], {})
    )


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
