"""What to do next with a campaign, for whoever runs it."""

from django.contrib.humanize.templatetags.humanize import intcomma
from django.urls import reverse
from django.utils.translation import gettext as _

from annotation.campaigns.models import Campaign, CampaignState
from annotation.campaigns.selectors.access import CampaignAccess
from annotation.campaigns.selectors.progress import CampaignProgress
from annotation.core.campaigns.origins import Ceiling
from annotation.core.campaigns.resolution import AWAITING_DECISION, DECIDED, Resolution
from annotation.core.campaigns.rights import Right
from annotation.releases.selectors.releases import releases_with
from huwic_base.web.steps import NextStep


def steps_before_opening(access: CampaignAccess, progress: CampaignProgress) -> list[NextStep]:
    """Empty unless the campaign is a draft that needs annotators, and this person prepares it."""
    campaign = access.campaign
    if not (access.has(Right.DEFINE) and _awaits_opening(campaign, progress)):
        return []
    may_prepare = access.has(Right.PREPARE)
    first = campaign.task.first_step(campaign, may_prepare=may_prepare)
    steps = [first] if first else []
    steps.append(_read_guidelines(campaign))
    if may_prepare and campaign.task.pages.items_route:
        steps.append(_set_checks_aside(campaign, progress))
    return [*steps, _open(access, is_next=not any(step.is_next for step in steps))]


def next_step(access: CampaignAccess, progress: CampaignProgress) -> NextStep | None:
    """Once it is open, only for an admin who may see results, since the step tells some."""
    campaign = access.campaign
    if access.has(Right.DEFINE) and _awaits_opening(campaign, progress):
        explanation = _("Nobody has been asked to label these items yet.")
        return NextStep(_("A draft."), explanation, _("Prepare it"), campaign.get_absolute_url())
    if not access.has(Right.RELEASE):
        return None
    if campaign.state == CampaignState.PAUSED:
        return NextStep(_("The campaign is paused."), _("Annotators get no new items."))
    if campaign.state == CampaignState.OPEN and progress.answered < progress.wanted:
        title = _("Answers so far: {given} of {wanted}.")
        return NextStep(
            title.format(given=intcomma(progress.answered), wanted=intcomma(progress.wanted)),
            _("Annotators find the campaign on their home page."),
        )
    if isinstance(campaign.origin, Ceiling):
        url = _page(campaign, "campaign-agreement")
        return NextStep(_("The answers are in."), "", _("See the human ceiling"), url)
    if disputes := sum(progress.resolutions[each] for each in AWAITING_DECISION):
        return NextStep(
            _("Items that await adjudication: {count}.").format(count=intcomma(disputes)),
            _("Adjudicators find them on their home page."),
        )
    return _release(campaign)


def _awaits_opening(campaign: Campaign, progress: CampaignProgress) -> bool:
    """A draft does, unless all its items were imported with labels, which may since be revised."""
    if campaign.state != CampaignState.DRAFT:
        return False
    unlabelled = progress.resolutions.keys() - {Resolution.IMPORTED, *AWAITING_DECISION, *DECIDED}
    return bool(unlabelled) or not progress.items


def _page(campaign: Campaign, route: str) -> str:
    return reverse(route, args=[campaign.name])


def _read_guidelines(campaign: Campaign) -> NextStep:
    return NextStep(
        _("Read the guidelines"),
        _("Annotators begin with them. An admin can rewrite the suggested text."),
        _("Guidelines"),
        _page(campaign, "campaign-guidelines"),
        done=campaign.guidelines_version > 0,
    )


def _set_checks_aside(campaign: Campaign, progress: CampaignProgress) -> NextStep:
    return NextStep(
        _("Choose training and gold items, if you want any"),
        _("Their right answer is known: the first teach annotators, the second check them."),
        _("Choose"),
        _page(campaign, campaign.task.pages.items_route),
        done=bool(progress.training or progress.gold),
    )


def _open(access: CampaignAccess, *, is_next: bool) -> NextStep:
    title = _("Open the campaign")
    if not access.has(Right.MANAGE):
        return NextStep(title, _("An admin does this, and chooses the people."))
    return NextStep(
        title,
        _("It then appears on the home pages of its annotators."),
        _("Choose people and open"),
        _page(access.campaign, "campaign-settings"),
        is_next=is_next,
    )


def _release(campaign: Campaign) -> NextStep:
    if campaign.state == CampaignState.DRAFT:
        title = _("The items came with their final labels, so nobody needs to annotate.")
    elif campaign.state == CampaignState.CLOSED:
        title = _("The campaign has closed.")
    else:
        title = _("No item awaits an answer or a decision.")
    if release := releases_with(campaign).first():
        explanation = _("The latest release is {release}.").format(release=release)
        return NextStep(title, explanation, _("Open the release"), release.get_absolute_url())
    return NextStep(
        title, "", _("Make a release"), _page(campaign, "campaign-releases"), is_next=True
    )
