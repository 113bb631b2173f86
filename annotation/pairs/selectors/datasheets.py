"""What a datasheet tells of the campaign behind a release.

It names no person, and no date: the same input gives the same datasheet.
"""

from importlib.metadata import version
from typing import Any

import msgspec
from django.db.models import Count

from annotation.agreement.selectors import agreement_of
from annotation.campaigns.models import Campaign, Purpose
from annotation.core.releases.options import Options
from annotation.pairs.selectors.inventories import credited_origin
from annotation.pairs.selectors.next_release import unlabelled_of

FORMAT_VERSION = 1
_COEFFICIENTS = ("observed", "cohen_kappa", "fleiss_kappa", "alpha")


def datasheet_of(
    campaign: Campaign, options: Options, figures: dict[str, Any], vectors: str | None
) -> dict[str, Any]:
    left_out = unlabelled_of(campaign, options) | {
        "surplus": figures["labelled"] - figures["items"]
    }
    particulars = {
        "options": options,
        **figures,
        "left_out": left_out,
        "vectors": vectors,
        "origin": credited_origin(campaign),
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
    return _datasheet(campaign, particulars)


def sample_datasheet_of(
    campaign: Campaign, options: dict[str, Any], figures: dict[str, Any]
) -> dict[str, Any]:
    origin = credited_origin(campaign)
    return _datasheet(campaign, {"options": options, **figures, "unverified": 0, "origin": origin})


def _datasheet(campaign: Campaign, particulars: dict[str, Any]) -> dict[str, Any]:
    """As it would come back from JSON, so that it can be compared with a stored one."""
    sheet = {
        "format_version": FORMAT_VERSION,
        "software": version("huwic-workbench"),
        "campaign": campaign.name,
        "language": campaign.language,
        **particulars,
        "guidelines": list(campaign.guidelines.values_list("version", "text")),
    }
    return dict(msgspec.json.decode(msgspec.json.encode(sheet)))


def _agreement(campaign: Campaign) -> dict[str, Any]:
    """The overall figures alone, since the others name people."""
    answers = campaign.assignments.independent().values("ordinal").annotate(count=Count("*"))
    measured = agreement_of(campaign) if answers.filter(count__gt=1).exists() else {}
    keys = (key for name in _COEFFICIENTS for key in (name, f"{name}_interval"))
    return {"items": measured.get("items", 0), **{key: measured.get(key) for key in keys}}


def _funnel(
    campaign: Campaign, figures: dict[str, Any], left_out: dict[str, int]
) -> list[tuple[str, int]]:
    items = campaign.items.filter(purpose=Purpose.DATA)
    return [
        *campaign.origin.get("funnel", ()),
        ("Words with items", items.values("lemma").distinct().count()),
        ("Items", items.count()),
        ("… left out: awaiting answers", left_out["open"]),
        ("… left out: awaiting adjudication", left_out["disputed"]),
        ("… left out: dropped as unusable", left_out["dropped"]),
        ("… left out: for balance, or past the limit for a word", left_out["surplus"]),
        ("Items released", figures["items"]),
        ("Words released", figures["adjectives"]),
    ]
