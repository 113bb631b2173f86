"""The sections of a datasheet of pairs that tell how each of its campaigns was made and run."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import asdict

from annotation.core.campaigns.origins import Ceiling, Imported, read_origin
from annotation.core.campaigns.parts_of_speech import pos_title
from annotation.core.pairs.datasheet_findings import drawn_origins, methods_behind
from annotation.core.pairs.origins import PAIR_ORIGINS, DrawnPairs, PairedSample
from annotation.core.releases import sections
from annotation.core.releases.joined import CampaignSheet, campaign_sheets
from annotation.core.releases.markdown import (
    Datasheet,
    coefficient,
    escaped,
    guidelines,
    interval,
    table,
)
from annotation.core.releases.sections import suggestions

_COEFFICIENTS = {
    "observed": "Observed agreement",
    "cohen_kappa": "Cohen’s kappa",
    "fleiss_kappa": "Fleiss’ kappa",
    "alpha": "Krippendorff’s alpha",
}
_SCALES = {
    "binary": "They chose between the same sense and different senses, or abstained.",
    "durel": "They answered on DURel’s scale of 1 to 4, where 3 and 4 count as the same sense, "
    "or abstained.",
}
_CRITERIA = {
    "substitution": "whether the same near-synonyms can stand in both sentences",
    "dictionary": "whether a dictionary would give both uses under one numbered sense",
}
_TIE_BREAKS = {
    "adjudicator": "Disputed items went to an adjudicator.",
    "presupposed": "The presupposed label broke ties, and other disputes went to an adjudicator.",
}


def making(sheet: Datasheet) -> Iterator[str]:
    """Where the senses and the pairs came from."""
    yield "## How the items were made"
    for own in campaign_sheets(sheet):
        yield from _heading(sheet, own)
        match origin := read_origin(own["origin"], PAIR_ORIGINS):
            case DrawnPairs():
                yield from _senses(origin)
                yield _draw(origin)
            case PairedSample(sample=sample, pairing=pairing):
                yield (
                    f"The usages of the sense-tagged lexical sample “{escaped(sample)}” were "
                    f"paired, up to {pairing.per_word} pairs for a word. Two usages with one "
                    f"{'coarse' if pairing.coarse else 'fine'} sense count as the same."
                )
            case Imported(file=file):
                yield (
                    f"The pairs were imported from “{escaped(file)}”. How they were made is not "
                    "recorded here. An item’s presupposed label is the one that the file gave it."
                )
            case Ceiling(ceiling_of=release):
                yield (
                    f"The pairs are a random sample of the release “{escaped(release)}”, whose "
                    "labels are the presupposed ones."
                )
            case _:
                yield "This is not recorded."


def annotation(sheet: Datasheet) -> Iterator[str]:
    """Who labelled the items, how, and how far they agreed."""
    yield from sections.annotators(sheet)
    checked = sheet["presupposed"].items()
    if rows := [[label, *row.values()] for label, row in checked if any(row.values())]:
        yield "What became of the presupposed labels of the released items, tie-breaks aside:"
        yield table(("Presupposed", "Confirmed", "Overturned"), rows)
    for own in campaign_sheets(sheet):
        yield from _heading(sheet, own)
        yield _procedure(own["annotation"])
        yield from _agreement(own["agreement"])


def works_cited(sheet: Datasheet) -> Iterator[str]:
    """The works that these sections name."""
    if drawn_origins(sheet):
        yield (
            "Héja and Ligeti-Nagy (2022). A proof-of-concept meaning discrimination experiment to "
            "compile a word-in-context dataset for adjectives – A graph-based distributional "
            "approach."
        )


def appendix(sheet: Datasheet) -> Iterator[str]:
    """All that is needed to repeat the work: counts, settings and guidelines."""
    yield "## Appendix"
    for own in campaign_sheets(sheet):
        yield from _heading(sheet, own)
        level = "####" if len(campaign_sheets(sheet)) > 1 else "###"
        yield f"{level} From words to items"
        yield table(("Stage", "Count"), own["funnel"])
        yield f"{level} Settings"
        yield table(("Step", "Settings"), ([step, _listed(each)] for step, each in _settings(own)))
        yield from guidelines(own, level)


def _heading(sheet: Datasheet, own: CampaignSheet) -> Iterator[str]:
    if len(campaign_sheets(sheet)) > 1:
        yield f"### The campaign “{escaped(own['campaign'])}” (items: {own['items']:,})"


def _senses(origin: DrawnPairs) -> Iterator[str]:
    names = ", ".join(f"“{escaped(name)}”" for name in origin.inventories)
    kind = "inventories" if origin.further_inventories else "inventory"
    accounts = (escaped(method.account) for method in methods_behind(origin))
    yield " ".join([f"**Senses.** The senses are those of the {kind} {names}.", *accounts])
    if not origin.senses:
        return
    counted = map(str.capitalize, origin.senses[0].counts)
    yield table(
        ("Inventory", "Part of speech", "Counted", "Words", *counted),
        (
            [
                each.inventory,
                pos_title(each.pos),
                "after the first draw" if each.after_draw else "at the first draw",
                each.words,
                *each.counts.values(),
            ]
            for each in origin.senses
        ),
    )
    yield (
        "The table counts all the accepted senses of an inventory, whether or not they gave items. "
        "A sense is reviewed if a person accepted or edited it, one word at a time. The rule "
        "accepts any that has enough collocates. Of an imported sense, its file did not say how it "
        "was accepted."
    )
    for name in origin.inventories:
        counts = (each for each in origin.senses if each.inventory == name)
        latest = {uptake.model: uptake for each in counts for uptake in each.suggestions}
        yield from suggestions(latest.values(), f"the inventory “{name}”")


def _draw(origin: DrawnPairs) -> str:
    matched = [name for name in origin.inventories if origin.is_matched(name)]
    which = ", ".join(f"“{escaped(name)}”" for name in matched)
    scope = "The" if len(matched) == len(origin.inventories) else f"For {which}, the"
    matching = (
        f"{scope} two labels were matched in the similarity of their collocates, so that this "
        "does not give the label away."
        if matched
        else "The two labels were not matched in the similarity of their collocates."
    )
    return (
        "**Pairs.** Each item shows its word with two different collocates, in sentences that a "
        "program chose from the corpora by their tags and scored as examples. Its presupposed "
        "label is “same” if both collocates belong to one sense, and “different” if to two. As in "
        "Héja and Ligeti-Nagy (2022), no word–collocate pair and no sentence stands in two items "
        f"of the campaign. {matching}"
    )


def _procedure(settings: Mapping[str, Any]) -> str:
    if not settings["annotators"]:
        return "Nobody has annotated the items in this campaign."
    overlap, percent = settings["overlap"], settings["overlap_percent"]
    others = f" for {percent}% of the items, and 1 for the others" if percent < 100 else ""
    return (
        f"Annotators: {settings['annotators']:,}, who appear under pseudonyms. Answers sought for "
        f"an item: {overlap}{others}. Their screen showed neither the presupposed label nor "
        f"anyone else’s answer. {_SCALES[settings['scale']]} The criterion was "
        f"{_CRITERIA[settings['criterion']]}; the appendix has the guidelines. "
        f"{_TIE_BREAKS[settings['tie_break']]}"
    )


def _agreement(agreement: Mapping[str, Any]) -> Iterator[str]:
    if not agreement["items"]:
        yield "Agreement is undefined: no item has two independent answers."
        return
    yield (
        f"Agreement is that of the independent answers, before adjudication, on "
        f"{agreement['items']:,} of the campaign’s items, released or not. The intervals resample "
        "whole words, or items where there are under ten words."
    )
    yield table(
        ("Measure", "Value", "95% interval"),
        (
            [measure, coefficient(agreement[name]), interval(agreement[f"{name}_interval"])]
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
                    interval(own["alpha_interval"]),
                ]
                for pos, own in by_pos.items()
            ),
        )


def _settings(own: CampaignSheet) -> Iterator[tuple[str, Mapping[str, Any]]]:
    origin = read_origin(own["origin"], PAIR_ORIGINS)
    if isinstance(origin, DrawnPairs):
        yield from ((f"Run {run.name}", run.parameters) for run in origin.runs)
        yield "Pairs", asdict(origin.recipe)
        yield from (("Top-up", asdict(top_up)) for top_up in origin.top_ups)
    elif isinstance(origin, PairedSample):
        yield "Pairs", asdict(origin.pairing)
    yield "Annotation", own["annotation"]


def _listed(values: Mapping[str, Any]) -> str:
    def written(value: object) -> str:
        return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)

    return ", ".join(
        f"{name.replace('_', '-')} {written(value)}"
        for name, value in values.items()
        if value not in (None, "", (), [], {})
    )
