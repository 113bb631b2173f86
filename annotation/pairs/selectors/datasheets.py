"""What the datasheet of a release of pairs tells of its campaign."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from django.db.models import Count

from annotation.agreement.selectors import agreement_of
from annotation.campaigns.models import Campaign, Purpose
from annotation.campaigns.task import Json
from annotation.core.pairs.clashes import Clash
from annotation.core.pairs.origins import DrawnPairs
from annotation.core.releases.options import ReleaseOptions
from annotation.pairs.selectors.next_release import count_unlabelled, labelled_items
from huwic_base.options import given

_LEFT_OUT = {
    "open": "… left out: awaiting answers",
    "disputed": "… left out: awaiting adjudication",
    "dropped": "… left out: dropped as unusable",
    Clash.CONTRADICTED: "… left out: the same pair has the other label elsewhere",
    Clash.OTHER_SPLIT: "… left out: released before in another split",
    Clash.REPEATED: "… left out: a sentence is in another item",
    "surplus": "… left out: for balance, or past the limit for a word",
    "shortcuts": "… left out: solved by shortcuts",
}
_SURPLUS_OR_SOLVED = "… left out: for balance, past the limit for a word, or solved by shortcuts"
_COEFFICIENTS = ("observed", "cohen_kappa", "fleiss_kappa", "alpha")


def datasheet_figures(
    campaigns: Sequence[Campaign],
    options: ReleaseOptions,
    figures: dict[str, Any],
    clashes: Mapping[int, Clash],
    vectors: str | None,
) -> dict[str, Any]:
    """`figures` are those of freezing, which was not given the items in `clashes`."""
    solved = figures["shortcuts"]["left_out"]
    sheet = {"options": msgspec.to_builtins(options), **figures}
    if len(campaigns) == 1:
        return (
            sheet
            | _campaign_part(campaigns[0], options, figures, clashes, solved)
            | {"vectors": vectors}
        )
    parts, left_out = [], Counter(dict.fromkeys(map(str, Clash), 0))
    for campaign in campaigns:
        released = figures["campaigns"].get(campaign.name, {"items": 0, "adjectives": 0})
        part = _campaign_part(campaign, options, released, clashes, solved=None)
        parts.append({"campaign": campaign.name, **released, **part})
        left_out.update(part["left_out"])
    left_out.update(surplus=-solved, shortcuts=solved)
    return sheet | {"left_out": dict(left_out), "vectors": vectors, "campaigns": parts}


def _campaign_part(
    campaign: Campaign,
    options: ReleaseOptions,
    released: Json,
    clashes: Mapping[int, Clash],
    solved: int | None,
) -> dict[str, Any]:
    """A joined release is thinned as a whole, so there `solved` is None and part of `surplus`."""
    labelled = labelled_items(campaign, options)
    clashing = labelled.filter(pk__in=list(clashes)).values_list("pk", flat=True)
    by_clash = Counter(clashes[pk].value for pk in clashing)
    left_out = {
        **count_unlabelled(campaign, options),
        **dict(sorted(by_clash.items())),
        "surplus": labelled.count() - by_clash.total() - released["items"] - (solved or 0),
        **given(shortcuts=solved),
    }
    return {
        "left_out": left_out,
        "funnel": _funnel(campaign, released, left_out),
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


def _funnel(campaign: Campaign, figures: Json, left_out: dict[str, int]) -> list[tuple[str, int]]:
    origin, items = campaign.origin, campaign.items.filter(purpose=Purpose.DATA)
    stages = _LEFT_OUT if "shortcuts" in left_out else _LEFT_OUT | {"surplus": _SURPLUS_OR_SOLVED}
    return [
        *(origin.funnel if isinstance(origin, DrawnPairs) else ()),
        ("Words with items", items.values("lemma", "pos").distinct().count()),
        ("Items", items.count()),
        *((stages[why], count) for why, count in left_out.items()),
        ("Items released", figures["items"]),
        ("Words released", figures["adjectives"]),
    ]
