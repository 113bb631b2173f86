"""Which campaigns one release can join, and who may see it then."""

from collections.abc import Iterable

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from annotation.campaigns.models import Campaign
from annotation.campaigns.selectors.access import access_in
from annotation.campaigns.task import Json
from annotation.core.campaigns.rights import Right
from huwic_base.accounts.models import User


def obstacle_to_joining(campaign: Campaign, other: Campaign) -> str:
    """Why a release of the campaign cannot have the other's items, or nothing."""
    if other == campaign:
        message = _("“{name}” is the campaign that is being released. Name only the others.")
    elif not campaign.task.releaser.joins_campaigns:
        message = _("A release of “{name}” cannot join others. Only campaigns of pairs are joined.")
    elif other.task_name != campaign.task_name:
        message = _("“{other}” has another task than “{name}”, so they cannot be joined.")
    elif other.language != campaign.language:
        message = _("“{other}” is in another language than “{name}”, so they cannot be joined.")
    elif campaign.released_campaign_id or other.released_campaign_id:
        message = _("A campaign that measures a human ceiling cannot be joined with another.")
    else:
        return ""
    return message.format(name=campaign, other=other)


def joinable_with(campaign: Campaign) -> list[Campaign]:
    return [other for other in Campaign.objects.all() if not obstacle_to_joining(campaign, other)]


def campaigns_to_join(arguments: Json) -> list[Campaign]:
    """Those that the arguments of a release's job name besides its own."""
    return [Campaign.objects.named(name) for name in arguments.get("with_campaigns", ())]


def require_in_joined(user: User, campaigns: Iterable[Campaign], right: Right) -> None:
    """A release tells as much of the campaigns that it joins as of its own."""
    for campaign in campaigns:
        try:
            access_in(user, campaign).require(right)
        except PermissionDenied as refusal:
            message = _("The release includes “{name}”. {refusal}")
            raise PermissionDenied(message.format(name=campaign, refusal=refusal)) from None
