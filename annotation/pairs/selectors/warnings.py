"""What could make a campaign's labels, or its human ceiling, less trustworthy."""

from django.db.models import Q
from django.utils.translation import gettext as _

from annotation.campaigns.models import Campaign, CampaignState, Member
from annotation.core.pairs.origins import DrawnPairs
from annotation.pairs.selectors.distinctions import suspended_items
from annotation.pairs.selectors.ruled_out import ruled_out_items


def warnings_about_pairs(campaign: Campaign, *, sees_presupposed: bool) -> list[str]:
    warnings = []
    if sees_presupposed and (suspended := len(suspended_items(campaign))):
        message = _(
            "Items that rest on a distinction which a counter-example has suspended since they "
            "were drawn: {count}. Their presupposed label “different” is in doubt."
        )
        warnings.append(message.format(count=suspended))
    if sees_presupposed:
        warnings += _about_the_draft(campaign)
    annotators = list(campaign.members.filter(annotates=True).select_related("user"))
    insiders = [str(member) for member in annotators if member.sees_inventories]
    if insiders:
        message = _(
            "These annotators can look the presupposed senses up: {names}. "
            "Reports tell their answers apart."
        )
        warnings.append(message.format(names=", ".join(insiders)))
    if took_part := _who_saw_the_release(campaign, annotators):
        message = _(
            "These annotators took part in the campaign that was released, so their accuracy is no "
            "human ceiling: {names}."
        )
        warnings.append(message.format(names=", ".join(took_part)))
    return warnings


def _about_the_draft(campaign: Campaign) -> list[str]:
    warnings = []
    if ruled_out := len(ruled_out_items(campaign)):
        message = _(
            "Items that the review has ruled out since they were drawn: {count}. "
            "They can be dropped under Items."
        )
        warnings.append(message.format(count=ruled_out))
    if advice := widening_advice(campaign):
        warnings.append(advice)
    return warnings


def widening_advice(campaign: Campaign) -> str:
    """For a draft whose inventory was too narrow to match the labels; otherwise nothing."""
    origin = campaign.origin
    if campaign.state != CampaignState.DRAFT or not (
        isinstance(origin, DrawnPairs) and origin.narrow
    ):
        return ""
    message = _(
        "The senses of “{inventory}” are too narrow for hard pairs, so how alike two collocates "
        "are may give the label away. To widen them, sort more classes into each sense, or merge "
        "a run of the method “classes”. Then draw again."
    )
    return message.format(inventory=", ".join(origin.narrow))


def _who_saw_the_release(campaign: Campaign, annotators: list[Member]) -> list[str]:
    if campaign.released_campaign is None:
        return []
    released = campaign.released_campaign
    joined = Campaign.objects.filter(joined_in__campaign=released)
    earlier = Member.objects.filter(Q(campaign=released) | Q(campaign__in=joined))
    users = set(earlier.values_list("user", flat=True))
    return [str(member) for member in annotators if member.user_id in users]
