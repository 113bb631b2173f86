"""What could make a campaign's labels, or its human ceiling, less trustworthy."""

from django.utils.translation import gettext as _

from annotation.campaigns.models import Campaign, Member
from annotation.pairs.selectors.distinctions import suspended_items


def warnings_about_pairs(campaign: Campaign, *, sees_presupposed: bool) -> list[str]:
    warnings = []
    if sees_presupposed and (suspended := len(suspended_items(campaign))):
        message = _(
            "Items that rest on a distinction which a counter-example has suspended since they "
            "were drawn: {count}. Their presupposed label “different” is in doubt."
        )
        warnings.append(message.format(count=suspended))
    annotators = list(campaign.members.filter(annotates=True).select_related("user"))
    insiders = [str(member) for member in annotators if member.sees_inventories]
    if insiders:
        message = _(
            "These annotators can look the presupposed senses up: {names}. "
            "Reports tell their answers apart."
        )
        warnings.append(message.format(names=", ".join(insiders)))
    if veterans := _who_saw_the_release(campaign, annotators):
        message = _(
            "These annotators took part in the campaign that was released, so their accuracy is no "
            "human ceiling: {names}."
        )
        warnings.append(message.format(names=", ".join(veterans)))
    return warnings


def _who_saw_the_release(campaign: Campaign, annotators: list[Member]) -> list[str]:
    if campaign.released_campaign is None:
        return []
    earlier = campaign.released_campaign.members
    users = set(earlier.values_list("user", flat=True))
    return [str(member) for member in annotators if member.user_id in users]
