"""What a datasheet tells of each campaign, whether its release has one or joins several."""

from collections.abc import Mapping
from typing import Any, NotRequired, TypedDict, cast

import msgspec

from annotation.core.campaigns.origins import SourceCredit


class CampaignSheet(TypedDict):
    """One campaign's part of a datasheet.

    A release of one campaign has these keys at the top of its datasheet. A joined release lists
    them under `campaigns`. At its top are only `campaign`, whose numbering it has, and `items`
    and `left_out`, which are sums.
    """

    campaign: str
    items: int
    """How many of the released items are this campaign's."""
    origin: dict[str, Any]
    guidelines: list[tuple[int, str]]
    annotation: NotRequired[dict[str, Any]]
    """Its settings and the number of its annotators. This and the rest are for pairs."""
    agreement: NotRequired[dict[str, Any]]
    funnel: NotRequired[list[tuple[str, int]]]
    left_out: NotRequired[dict[str, int]]


def campaign_sheets(datasheet: Mapping[str, Any]) -> list[CampaignSheet]:
    """The part of each campaign. The one whose numbering the release has comes first.

    >>> [own["campaign"] for own in campaign_sheets({"campaign": "nouns", "items": 8})]
    ['nouns']
    """
    return cast(list[CampaignSheet], datasheet.get("campaigns", [datasheet]))


def credits_in(datasheet: Mapping[str, Any]) -> list[SourceCredit]:
    """The corpora and files that any of its campaigns credits, each once."""
    origins = (own["origin"] for own in campaign_sheets(datasheet))
    listed = [each for origin in origins for each in origin.get("corpora", ())]
    return list(dict.fromkeys(msgspec.convert(listed, list[SourceCredit])))
