"""What to do next with a campaign, for whoever runs it."""

from dataclasses import dataclass

from django.contrib.humanize.templatetags.humanize import intcomma
from django.urls import reverse
from django.utils.translation import gettext as _

from annotation.campaigns.models import Campaign, State, Task
from annotation.campaigns.selectors.access import Right, Standing
from annotation.campaigns.selectors.progress import Progress
from annotation.core.campaigns.resolution import AWAITING_DECISION, Resolution
from annotation.senses.selectors.sense_lists import words_without_senses


@dataclass(frozen=True)
class Step:
    title: str
    explanation: str
    action: str = ""
    url: str = ""
    done: bool = False
    is_next: bool = False


def steps_before_opening(standing: Standing, progress: Progress) -> list[Step]:
    """Empty unless the campaign is a draft that needs annotators, and this person prepares it."""
    campaign = standing.campaign
    if not (standing.has(Right.DEFINE) and _awaits_opening(campaign, progress)):
        return []
    steps, undefined = [], 0
    if campaign.task == Task.SENSES:
        undefined = words_without_senses(campaign).count()
        steps.append(_define_senses(campaign, undefined))
    elif standing.has(Right.PREPARE):
        steps.append(_look_through(campaign))
    steps.append(_read_guidelines(campaign))
    if standing.has(Right.PREPARE):
        steps.append(_set_checks_aside(campaign, progress))
    return [*steps, _open(standing, is_next=not undefined)]


def next_step(standing: Standing, progress: Progress) -> Step | None:
    """Past the draft, only for an admin who may see results: how far items have come is one."""
    campaign = standing.campaign
    if standing.has(Right.DEFINE) and _awaits_opening(campaign, progress):
        explanation = _("Nobody has been asked to label these items yet.")
        return Step(_("A draft."), explanation, _("Prepare it"), campaign.get_absolute_url())
    if not standing.has(Right.RELEASE):
        return None
    if campaign.state == State.PAUSED:
        return Step(_("The campaign is paused."), _("Annotators get no new items."))
    if campaign.state == State.OPEN and progress.answered < progress.wanted:
        title = _("Answers so far: {given} of {wanted}.")
        return Step(
            title.format(given=intcomma(progress.answered), wanted=intcomma(progress.wanted)),
            _("Annotators find the campaign on their home page."),
        )
    if "ceiling_of" in campaign.origin:
        url = _page(campaign, "campaign-agreement")
        return Step(_("The answers are in."), "", _("See the human ceiling"), url)
    if disputes := _count(progress, *AWAITING_DECISION):
        return Step(
            _("Items that await adjudication: {count}.").format(count=intcomma(disputes)),
            _("Adjudicators find them on their home page."),
        )
    return _release(campaign)


def _awaits_opening(campaign: Campaign, progress: Progress) -> bool:
    if campaign.state != State.DRAFT:
        return False
    return not 0 < progress.items == _count(progress, Resolution.IMPORTED)


def _count(progress: Progress, *resolutions: str) -> int:
    return sum(count for code, _name, count in progress.resolutions if code in resolutions)


def _page(campaign: Campaign, route: str) -> str:
    return reverse(route, args=[campaign.name])


def _define_senses(campaign: Campaign, undefined: int) -> Step:
    lacking = _("Words that have none yet: {count}.").format(count=intcomma(undefined))
    return Step(
        _("Give each word its senses"),
        lacking if undefined else _("Every word has some."),
        _("Words"),
        _page(campaign, "sample-words"),
        done=not undefined,
        is_next=bool(undefined),
    )


def _look_through(campaign: Campaign) -> Step:
    explanation = _("Poor ones can be changed or dropped until the campaign opens.")
    return Step(
        _("Look through the items"), explanation, _("Items"), _page(campaign, "campaign-items")
    )


def _read_guidelines(campaign: Campaign) -> Step:
    return Step(
        _("Read the guidelines"),
        _("Annotators begin with them. An admin can rewrite the suggested text."),
        _("Guidelines"),
        _page(campaign, "campaign-guidelines"),
        done=campaign.guidelines_version > 0,
    )


def _set_checks_aside(campaign: Campaign, progress: Progress) -> Step:
    return Step(
        _("Choose training and gold items, if you want any"),
        _("Their right answer is known: the first teach annotators, the second check them."),
        _("Choose"),
        _page(campaign, "sample-words" if campaign.task == Task.SENSES else "campaign-items"),
        done=bool(progress.training or progress.gold),
    )


def _open(standing: Standing, *, is_next: bool) -> Step:
    title = _("Open the campaign")
    if not standing.has(Right.MANAGE):
        return Step(title, _("An admin does this, and chooses the people."))
    return Step(
        title,
        _("It then appears on the home pages of its annotators."),
        _("Choose people and open"),
        _page(standing.campaign, "campaign-settings"),
        is_next=is_next,
    )


def _release(campaign: Campaign) -> Step:
    if campaign.state == State.DRAFT:
        title = _("The items came with their final labels, so nobody needs to annotate.")
    elif campaign.state == State.CLOSED:
        title = _("The campaign has closed.")
    else:
        title = _("No item awaits an answer or a decision.")
    if release := campaign.releases.order_by("version").last():
        explanation = _("The latest release is {release}.").format(release=release)
        return Step(title, explanation, _("Open the release"), release.get_absolute_url())
    return Step(title, "", _("Make a release"), _page(campaign, "campaign-releases"), is_next=True)
