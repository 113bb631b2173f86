"""What a reader of a datasheet of pairs is told first, as plain text. All of it is computed."""

from collections.abc import Iterator, Mapping
from typing import Any

from annotation.core.campaigns.origins import read_origin
from annotation.core.campaigns.parts_of_speech import in_order, pos_title
from annotation.core.campaigns.resolution import Resolution
from annotation.core.formats.records import ONLY_PRESUPPOSED, TEST
from annotation.core.pairs.origins import PAIR_ORIGINS, DrawnPairs, SenseProvenance
from annotation.core.pairs.shortcut_wording import baseline_titles, parts_of
from annotation.core.releases.accuracy import MAJORITY, accuracy_of, best_shortcut, was_thinned
from annotation.core.releases.joined import CampaignSheet, campaign_sheets
from annotation.core.releases.markdown import Datasheet, coefficient, interval
from annotation.core.releases.sections import (
    RELIABLE_ALPHA,
    language_of,
    limitations_of_texts,
    low_agreement,
)
from induction.core.corpus.collocates import PARTS_OF_SPEECH
from induction.core.runs.methods.base import Method
from induction.core.runs.methods.registry import METHODS

HOW_LABELLED = {
    Resolution.UNANIMOUS: "agreed by all their annotators",
    Resolution.ADJUDICATED: "decided by an adjudicator",
    Resolution.TIE_BREAK: "disputed, and settled by the presupposed label",
    Resolution.SINGLE: "from one annotator",
    Resolution.IMPORTED: "taken over from a file or a lexical sample",
    ONLY_PRESUPPOSED: "only presupposed",
}
_SMALL_TEST = 400
"""Below this, the 95% interval of an accuracy near 50% is over 5 points to either side."""


def summary(sheet: Datasheet) -> str:
    """What the dataset is, in a paragraph."""
    parts = in_order(sheet.get("by_pos", ()))
    kinds = ", ".join(pos_title(pos).lower() for pos in parts if pos in PARTS_OF_SPEECH)
    return (
        f"A Word-in-Context dataset for {language_of(sheet)}. Each of its {sheet['items']:,} items "
        "shows one word in two sentences, and asks whether it has the same sense in both. It "
        f"covers {sheet['adjectives']:,} words{kinds and f' ({kinds})'}."
    )


def key_facts(sheet: Datasheet) -> Iterator[tuple[str, str]]:
    """A name and a line for each fact by which a reviewer judges the dataset."""
    splits = (f"{own['items']:,} {split}" for split, own in sheet["splits"].items() if own["items"])
    is_withheld = sheet["options"]["withhold_test"]
    yield "Items", ", ".join(splits) + ("; test labels are withheld" if is_withheld else "")
    if best := best_shortcut(sheet["baselines"]):
        majority = sheet["baselines"][MAJORITY]["all"]["accuracy"]
        yield "Best shortcut", f"{_shortcut(best)}; the majority label gets {majority:.1%}"
    for pos, own in parts_of(sheet).items():  # The whole can hide that one part is easy.
        if best := best_shortcut(own["baselines"]):
            yield f"Best shortcut for {pos_title(pos).lower()}", _shortcut(best)
    counts = sorted(sheet["resolutions"].items(), key=lambda each: -each[1])
    yield "Labels", "; ".join(f"{count:,} {HOW_LABELLED.get(how, how)}" for how, count in counts)
    for own in campaign_sheets(sheet):
        yield "Agreement", _about(sheet, own) + _agreement(own["agreement"])
    if senses := _provenances(sheet):
        totals = ((sum(each.counts[how] for each in senses), how) for how in senses[0].counts)
        yield "Senses behind the pairs", "; ".join(f"{count:,} {how}" for count, how in totals)


def limitations(sheet: Datasheet) -> list[str]:
    """The weaknesses that the release's own figures show."""
    found = [*_of_labels(sheet), *_of_senses(sheet), *_of_difficulty(sheet), *_of_source_mix(sheet)]
    return [*found, *limitations_of_texts(sheet)]


def methods_behind(origin: DrawnPairs) -> list[Method]:
    """The methods that proposed its senses, as far as this installation knows them."""
    names = {run.parameters.get("method") for run in origin.runs}
    names.update(name for each in origin.senses for name in each.methods)
    return [method for name, method in METHODS.items() if name in names]


def drawn_origins(sheet: Datasheet) -> list[DrawnPairs]:
    """The origins of those of its campaigns that were drawn from inventories."""
    origins = (read_origin(own["origin"], PAIR_ORIGINS) for own in campaign_sheets(sheet))
    return [origin for origin in origins if isinstance(origin, DrawnPairs)]


def uneven_splits(sheet: Datasheet) -> list[str]:
    """The splits that have more items of one label than of the other, in any part of speech."""
    parts = [own["splits"] for own in parts_of(sheet).values() or [sheet]]
    return [
        split
        for split in sheet["splits"]
        if any(splits[split]["same"] != splits[split]["different"] for splits in parts)
    ]


def accuracy_in_words(result: Mapping[str, Any]) -> str:
    """An accuracy with its interval and the number of its items.

    >>> accuracy_in_words(accuracy_of(80, 100))
    '80.0% (71.1–86.7) of 100'
    """
    if not result["items"]:
        return "–"
    low, high = result["interval"]
    return f"{result['accuracy']:.1%} ({100 * low:.1f}–{100 * high:.1f}) of {result['items']:,}"


def _shortcut(result: Mapping[str, Any]) -> str:
    return f"{accuracy_in_words(result)} items, from {baseline_titles()[result['name']].lower()}"


def _about(sheet: Datasheet, own: CampaignSheet) -> str:
    return f"In the campaign “{own['campaign']}”: " if len(campaign_sheets(sheet)) > 1 else ""


def _agreement(agreement: Mapping[str, Any]) -> str:
    if not agreement["items"]:
        return "not measured"
    ends = interval(agreement["alpha_interval"], " (95% interval {} to {})", "")
    alpha = coefficient(agreement["alpha"])
    return f"Krippendorff’s alpha {alpha}{ends} on {agreement['items']:,} items"


def _provenances(sheet: Datasheet) -> list[SenseProvenance]:
    """One count for each inventory. Of several, the least flattering: some items rest on it."""
    origins = drawn_origins(sheet)
    if not all(origin.senses for origin in origins):
        return []  # A total would pass for that of all the campaigns.
    counts = (each for origin in origins for each in origin.senses)
    ranked = sorted(counts, key=lambda each: (each.unchecked, each.by_rule))
    return list({each.inventory: each for each in ranked}.values())


def _of_labels(sheet: Datasheet) -> Iterator[str]:
    doubts = {
        ONLY_PRESUPPOSED: "are only presupposed. No annotation has confirmed them.",
        Resolution.SINGLE: "rest on one annotator’s answer.",
        Resolution.TIE_BREAK: "were disputed, and no person settled them.",
        Resolution.IMPORTED: "were taken over as they were, and not annotated again as pairs.",
    }
    for how, doubt in doubts.items():
        if count := sheet["resolutions"].get(how):
            yield f"{count:,} of the {sheet['items']:,} labels {doubt}"
    for own in campaign_sheets(sheet):
        agreement, where = own["agreement"], _about(sheet, own)
        if not agreement["items"]:
            yield f"{where}No item has two independent answers, so agreement is unknown."
        elif (alpha := agreement["alpha"]) is not None and alpha < RELIABLE_ALPHA:
            yield where + low_agreement(alpha)
    if dropped := sheet["left_out"]["disputed"] + sheet["left_out"]["dropped"]:
        yield (
            f"Items left out as disputed or unusable: {dropped:,}. The rest may be clearer cases "
            "than the language has on average."
        )


def _of_senses(sheet: Datasheet) -> Iterator[str]:
    origins, senses = drawn_origins(sheet), _provenances(sheet)
    if by_rule := sum(each.by_rule for each in senses):
        yield (
            f"{by_rule:,} of the {sum(each.total for each in senses):,} senses behind the pairs "
            "were accepted by rule, without a person’s review."
        )
    uptakes = (
        uptake for origin in origins for each in origin.senses for uptake in each.suggestions
    )
    if models := sorted({uptake.model for uptake in uptakes}):
        unchecked = f", {sum(each.unchecked for each in senses):,} of which nobody checked"
        yield (
            f"A language model ({', '.join(models)}) suggested senses behind the pairs"
            f"{unchecked if senses else ''}. The choice of pairs may suit models like it."
        )
    if any(origin.has_uncounted_swaps for origin in origins):
        yield "Some collocates were swapped in later, and it is not recorded who had sorted them."
    if origins and not senses:
        yield "It is not recorded how many of the senses behind the pairs were reviewed by people."
    methods = (method for origin in origins for method in methods_behind(origin))
    yield from filter(None, dict.fromkeys(method.limitation for method in methods))
    if origins:
        yield (
            "The words were chosen for having several senses that their collocates tell apart. "
            "Senses that only wider context shows are likely to be missing."
        )


def _of_difficulty(sheet: Datasheet) -> Iterator[str]:
    if excessive := sheet.get("shortcuts", {}).get("above_limit"):
        titles = ", ".join(baseline_titles()[name] for name in excessive)
        limit = sheet["options"]["max_shortcut"]
        yield f"Shortcuts that do better than the limit of {limit:g}%: {titles}."
    if was_thinned(sheet):
        yield (
            "Items were chosen against the shortcuts below, so their scores are no independent "
            "estimate. Another classifier of the same cues can do better."
        )
    if sheet["options"]["balance"]:
        yield "The labels were balanced, so they do not show how often senses differ in real text."
    if 0 < (items := sheet["splits"][TEST]["items"]) < _SMALL_TEST:
        low, high = accuracy_of(items // 2, items)["interval"]
        yield (
            f"The test set is small. On its {items:,} items, the 95% interval of an accuracy near "
            f"50% is about {50 * (high - low):.0f} points to either side."
        )


def _of_source_mix(sheet: Datasheet) -> Iterator[str]:
    largest, *others = sheet["sources"] or [None]
    if largest and others and largest["share"] > 2 / 3:
        yield f"One source, “{largest['name']}”, gives {largest['share']:.0%} of the sentences."
