"""A campaign's people, settings, guidelines and state."""

from collections.abc import Collection
from copy import copy
from typing import Any

from django.db import transaction
from django.db.models import ProtectedError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotation.campaigns.models import Campaign, CampaignState, Member, Purpose
from annotation.campaigns.models.campaigns import MAX_OVERLAP
from annotation.campaigns.services import assignments, locks, slots
from huwic_base.accounts.models import User
from huwic_base.deleting import check_unused, delete_unless_used
from huwic_base.errors import BadInput, Refused
from huwic_base.options import PERCENT, Range
from huwic_base.progress import SILENT, Progress

RANGES = {
    "overlap": Range(int, 1, MAX_OVERLAP),
    "overlap_percent": PERCENT,
    "gold_percent": Range(int, 0, 50),
    "repeat_percent": Range(int, 0, 50),
}
SETTINGS = (*RANGES, "scale", "criterion", "tie_break", "hide_names")
_HOLDS_RESULTS = gettext_lazy(
    "This campaign has answers or releases, which are never deleted. Close it instead."
)


@transaction.atomic
def configure(campaign: Campaign, *, progress: Progress = SILENT, **changes: Any) -> None:
    """Change what is given, all or nothing, and share the work out anew if need be."""
    if _apply(campaign, **changes):
        slots.update_slots(campaign, progress=progress)


@transaction.atomic
def would_rewrite_slots(campaign: Campaign, **changes: Any) -> bool:
    """Try `configure` without its long part, and take it back. It refuses the same."""
    rewrites = _apply(copy(campaign), **changes)
    transaction.set_rollback(True)
    return rewrites


def _apply(
    campaign: Campaign,
    *,
    annotators: Collection[User] | None = None,
    adjudicators: Collection[User] | None = None,
    state: str | None = None,
    **settings: Any,
) -> bool:
    """Lock the campaign and change it. True if its slots must follow."""
    locks.lock_campaign(campaign)
    before = _slot_settings(campaign)
    _change_settings(campaign, settings)
    if annotators is not None:
        _set_duty(campaign, "annotates", annotators)
        assignments.release_leases(campaign.members.filter(annotates=False))
    if adjudicators is not None:
        _set_duty(campaign, "adjudicates", adjudicators)
    if state is not None and state != campaign.state:
        _change_state(campaign, CampaignState(state))
    return _slot_settings(campaign) != before


@transaction.atomic
def join(campaign: Campaign, user: User, *, adjudicates: bool) -> None:
    locks.lock_campaign(campaign)
    _give_duty(campaign, "adjudicates" if adjudicates else "annotates", user)


@transaction.atomic
def publish_guidelines(campaign: Campaign, *, text: str, author: User | None) -> None:
    """Add a version, unless the text is the present one."""
    locks.lock_campaign(campaign)
    text = "\n".join(text.strip().splitlines())
    if campaign.guidelines.filter(version=campaign.guidelines_version, text=text).exists():
        return
    campaign.guidelines_version += 1
    campaign.guidelines.create(version=campaign.guidelines_version, text=text, author=author)
    campaign.save(update_fields=["guidelines_version"])


@transaction.atomic
def delete_campaign(campaign: Campaign) -> None:
    check_deletable(campaign)
    locks.lock_campaign(campaign, for_long=True)
    campaign.assignments.unanswered().delete()
    try:
        delete_unless_used(campaign)
    except ProtectedError:
        raise Refused(str(_HOLDS_RESULTS)) from None


def check_deletable(campaign: Campaign) -> None:
    """The refusals that are quick to find at any size."""
    check_unused(campaign)
    if campaign.assignments.answered().exists():
        raise Refused(str(_HOLDS_RESULTS))


def _slot_settings(campaign: Campaign) -> tuple[object, ...]:
    """What of a campaign its slots and resolutions depend on."""
    is_draft = campaign.state == CampaignState.DRAFT
    return is_draft, campaign.overlap, campaign.overlap_percent, campaign.tie_break


def _change_settings(campaign: Campaign, settings: dict[str, Any]) -> None:
    changed = {name: value for name, value in settings.items() if value != getattr(campaign, name)}
    for name in changed.keys() & RANGES.keys():
        RANGES[name].check(name, changed[name])
    if campaign.state == CampaignState.CLOSED and changed.keys() - {"hide_names"}:
        raise Refused(_("This campaign is closed, so its settings are final."))
    if "scale" in changed and campaign.assignments.answered().exists():
        raise BadInput(_("The scale cannot change once there are answers."), field="scale")
    for name, value in changed.items():
        setattr(campaign, name, value)
    campaign.save(update_fields=changed)


def _set_duty(campaign: Campaign, duty: str, users: Collection[User]) -> None:
    campaign.members.exclude(user__in=users).update(**{duty: False})
    for user in users:
        _give_duty(campaign, duty, user)


def _give_duty(campaign: Campaign, duty: str, user: User) -> None:
    if not user.is_active:
        raise BadInput(_("{name} has been switched off, and cannot sign in.").format(name=user))
    member, _created = Member.objects.get_or_create(
        campaign=campaign, user=user, defaults={"number": campaign.members.count() + 1}
    )
    setattr(member, duty, True)
    member.sees_inventories |= user.is_linguist
    member.save(update_fields=[duty, "sees_inventories"])


def _change_state(campaign: Campaign, state: CampaignState) -> None:
    if campaign.state == CampaignState.CLOSED:
        raise Refused(_("A closed campaign stays closed: its annotators are no longer blind."))
    if state == CampaignState.DRAFT:
        raise Refused(_("A campaign that has opened cannot become a draft again. Pause it."))
    if campaign.state == CampaignState.DRAFT:
        if state != CampaignState.OPEN:
            raise Refused(_("This campaign has not been opened yet."))
        _check_ready(campaign)
        if not campaign.guidelines_version:
            publish_guidelines(campaign, text=campaign.current_guidelines(), author=None)
    if state == CampaignState.CLOSED:
        assignments.release_leases(campaign.members.all())
    campaign.state = state
    campaign.save(update_fields=["state"])


def _check_ready(campaign: Campaign) -> None:
    if not campaign.items.filter(purpose=Purpose.DATA).exists():
        raise Refused(_("This campaign has no items to annotate."))
    if obstacle := campaign.task.obstacle_to_opening(campaign):
        raise Refused(obstacle)
    annotators = campaign.members.filter(annotates=True).count()
    if annotators < campaign.overlap:
        message = _(
            "Each item is to get {overlap} answers from different people, but the campaign has "
            "{annotators} to annotate. Add annotators, or ask for fewer answers."
        )
        raise BadInput(
            message.format(overlap=campaign.overlap, annotators=annotators), field="annotators"
        )
    adjudicators = campaign.members.filter(adjudicates=True)
    answer_everything = annotators == campaign.overlap
    if answer_everything and adjudicators and all(member.annotates for member in adjudicators):
        message = _("Nobody may adjudicate an item that they answered. Name a further person.")
        raise BadInput(message, field="adjudicators")
