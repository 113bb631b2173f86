"""What the datasheet of a release of pairs tells of its campaign."""

from typing import Any

import msgspec
from django.db.models import Count

from annotation.agreement.selectors import agreement_of
from annotation.campaigns.models import Campaign, Purpose
from annotation.campaigns.task import Json
from annotation.core.pairs.origins import DrawnPairs
from annotation.core.releases.options import ReleaseOptions
from annotation.pairs.selectors.next_release import count_unlabelled

DATASHEET_VERSION = 2
_SOLVED = "… left out: solved by shortcuts"
_COEFFICIENTS = ("observed", "cohen_kappa", "fleiss_kappa", "alpha")


def datasheet_figures(
    campaign: Campaign, options: ReleaseOptions, figures: dict[str, Any], vectors: str | None
) -> dict[str, Any]:
    solved = figures["shortcuts"]["left_out"]
    left_out = count_unlabelled(campaign, options) | {
        "surplus": figures["labelled"] - figures["items"] - solved,
        "shortcuts": solved,
    }
    return {
        "format_version": DATASHEET_VERSION,
        "options": msgspec.to_builtins(options),
        **figures,
        "left_out": left_out,
        "vectors": vectors,
        "funnel": _funnel(campaign, figures, left_out),
        "annotation": {
            "annotators": campaign.assignments.independent().values("holder").distinct().count(),
            "scale": campaign.scale,
            "criterion": campaign.criterion,
            "overlap": campaign.overlap,
            "overlap_percent": campaign.overlap_percent,
            "tie_break": campaign.tie_break,
        },
        "agreement": _agreement(campaign),
    }


def in_version_1(earlier: Json, datasheet: Json) -> dict[str, Any]:
    """Without what version 2 adds. The baselines follow from the items."""

    def without(key: str, fields: Json) -> dict[str, Any]:
        return {name: value for name, value in fields.items() if name != key}

    return without("by_pos", without("shortcuts", datasheet)) | {
        "format_version": 1,
        "baselines": earlier["baselines"],
        "agreement": without("by_pos", datasheet["agreement"]),
        "options": without("max_shortcut", datasheet["options"]),
        "left_out": without("shortcuts", datasheet["left_out"]),
        "funnel": [row for row in datasheet["funnel"] if row[0] != _SOLVED],
    }


def _agreement(campaign: Campaign) -> dict[str, Any]:
    """Overall and by part of speech. The other figures name people."""
    answers = campaign.assignments.independent().values("ordinal").annotate(count=Count("*"))
    measured = agreement_of(campaign) if answers.filter(count__gt=1).exists() else {}
    keys = [key for name in _COEFFICIENTS for key in (name, f"{name}_interval")]
    figures = {"items": measured.get("items", 0), **{key: measured.get(key) for key in keys}}
    if "by_pos" in measured:
        figures["by_pos"] = {
            pos: {key: own[key] for key in ("items", *keys) if key in own}
            for pos, own in measured["by_pos"].items()
        }
    return figures


def _funnel(
    campaign: Campaign, figures: dict[str, Any], left_out: dict[str, int]
) -> list[tuple[str, int]]:
    origin, items = campaign.origin, campaign.items.filter(purpose=Purpose.DATA)
    return [
        *(origin.funnel if isinstance(origin, DrawnPairs) else ()),
        ("Words with items", items.values("lemma", "pos").distinct().count()),
        ("Items", items.count()),
        ("… left out: awaiting answers", left_out["open"]),
        ("… left out: awaiting adjudication", left_out["disputed"]),
        ("… left out: dropped as unusable", left_out["dropped"]),
        ("… left out: for balance, or past the limit for a word", left_out["surplus"]),
        (_SOLVED, left_out["shortcuts"]),
        ("Items released", figures["items"]),
        ("Words released", figures["adjectives"]),
    ]
