"""What datasheets, pages and logs say of shortcuts: in English, or through a translating `_`."""

from collections.abc import Callable, Mapping
from typing import Any

from annotation.core.campaigns.parts_of_speech import in_order, pos_title
from annotation.core.releases.accuracy import COMBINED, FOLDS, MAJORITY, Obstacle, best_shortcut
from annotation.core.releases.markdown import Datasheet
from annotation.core.releases.options import ANY_SHORTCUT

Translate = Callable[[str], str]
WriteNumber = Callable[[float], str]

_IN_ENGLISH: WriteNumber = "{:,}".format


def baseline_titles(_: Translate = str) -> dict[str, str]:
    """The title of each baseline, by its key."""
    return {
        MAJORITY: _("Majority label"),
        "adjective": _("Adjective only"),  # in datasheets of version 1
        "collocate_similarity": _("Collocate similarity (corpus)"),
        "noun_similarity": _("Collocate similarity (vectors)"),
        "relation": _("Same relation"),
        "case": _("Same case"),
        "word_form": _("Same word form"),
        "word_overlap": _("Word overlap"),
        "sentence_similarity": _("Sentence similarity"),
        "length": _("Sentence length"),
        "source": _("Same source"),
        "frequency": _("Word frequency"),
        COMBINED: _("All cues together"),
    }


def baseline_rows(sheet: Datasheet, _: Translate = str) -> list[tuple[str, list[Any]]]:
    """The title of each of the sheet's baselines, with its result on each part."""
    baselines, titles = sheet["baselines"], baseline_titles(_).items()
    return [(title, list(baselines[key].values())) for key, title in titles if key in baselines]


def parts_of(sheet: Datasheet) -> dict[str, Any]:
    """The sheet's figures for each part of speech, if it has several. Otherwise nothing."""
    by_pos = sheet.get("by_pos", {})
    return {pos: by_pos[pos] for pos in in_order(by_pos)} if len(by_pos) > 1 else {}


def baseline_rows_by_pos(sheet: Datasheet, _: Translate = str) -> list[tuple[str, list[Any]]]:
    """The title of each baseline, with its result on the scored items of each of `parts_of`."""
    parts = [own["baselines"] for own in parts_of(sheet).values()]
    return [
        (title, [baselines[key]["all"] for baselines in parts])
        for key, title in baseline_titles(_).items()
        if parts and key in parts[0]
    ]


def how_scored(sheet: Datasheet, _: Translate = str) -> tuple[str, str]:
    """A heading for the items that the baselines were scored on, and the method in a sentence."""
    if "shortcuts" not in sheet:
        method = _(
            "Each baseline is cross-validated over all items. Where each word has both labels "
            "evenly, “adjective only” falls below 50%."
        )
        return _("All items"), method
    if sheet["shortcuts"]["cross_validated"]:
        method = _(
            "With no train split to set against the others, each baseline is cross-validated in "
            "{folds} folds that share no word."
        )
        return _("All items"), method.format(folds=FOLDS)
    return _("Dev and test"), _("Each baseline is fitted on train, and scored on dev and test.")


def _best_in_words(
    baselines: Mapping[str, Any], _: Translate = str, number: WriteNumber = _IN_ENGLISH
) -> str:
    """The best shortcut, if there is one. Where one label is commoner, a useless one scores high.

    >>> result = {"all": {"items": 200, "accuracy": 0.67}}
    >>> _best_in_words({"majority": result, "length": result})
    'No shortcut beats the majority label, which gets 67.0% of 200 items.'
    """

    def figures(result: Mapping[str, Any]) -> dict[str, str]:
        percent = number(round(100 * result["accuracy"], 1))
        return {"accuracy": f"{percent}%", "items": number(result["items"])}

    if not (best := best_shortcut(baselines)):
        return ""
    if best["accuracy"] <= (majority := baselines[MAJORITY]["all"])["accuracy"]:
        message = _("No shortcut beats the majority label, which gets {accuracy} of {items} items.")
        return message.format(**figures(majority))
    message = _("The best shortcut is “{title}”, with {accuracy} of {items} items.")
    return message.format(title=baseline_titles(_)[best["name"]], **figures(best))


def best_of_each_in_words(
    by_pos: Mapping[str, Any], _: Translate = str, number: WriteNumber = _IN_ENGLISH
) -> list[str]:
    """A sentence on the best of each part of speech's baselines. It names one of several."""
    return [
        (f"{pos_title(pos, _)}: " if len(by_pos) > 1 else "") + sentence
        for pos in in_order(by_pos)
        if (sentence := _best_in_words(by_pos[pos], _, number))
    ]


def shortcut_verdict(
    sheet: Datasheet, _: Translate = str, number: WriteNumber = _IN_ENGLISH
) -> list[str]:
    """Sentences on the best shortcut, what went to limit it, and why any is still too good."""
    if not (shortcuts := sheet.get("shortcuts")):
        return []
    parts = sheet.get("by_pos") or {"": sheet}
    baselines = {pos: own["baselines"] for pos, own in parts.items()}
    sentences = best_of_each_in_words(baselines, _, number)
    limit = sheet["options"]["max_shortcut"]
    if limit == ANY_SHORTCUT:
        return [*sentences, _("No limit was set on shortcuts.")]
    message = _(
        "Items left out for the limit of {limit} on shortcuts: {left_out}. "
        "Replaced by spare ones: {replaced}."
    )
    counts = {key: number(shortcuts[key]) for key in ("left_out", "replaced")}
    percent = number(limit if limit % 1 else int(limit))
    sentences.append(message.format(limit=f"{percent}%", **counts))
    if excessive := shortcuts["above_limit"]:
        titles = ", ".join(baseline_titles(_)[name] for name in excessive)
        sentences.append(_("Still above the limit: {titles}.").format(titles=titles))
        sentences.append(_obstacles(_)[shortcuts["obstacle"]])
    return sentences


def _obstacles(_: Translate) -> dict[str, str]:
    return {
        Obstacle.TOO_FEW: _("Too few items were scored to tell that from chance."),
        Obstacle.TOO_EASY: _("Reaching it would leave too few items to score, so all were kept."),
        Obstacle.EARLIER_ITEMS: _(
            "An earlier release’s items were all kept. Splitting afresh lets them go."
        ),
        Obstacle.HARD_ONLY: _("The limit is applied before the cut to the hard subset."),
    }
