"""How far campaigns have come."""

from dataclasses import dataclass

from django.db.models import Count, Max, Q, QuerySet
from django.utils.translation import gettext as _

from annotation.core.resolution import AWAITING_DECISION
from annotation.models import Campaign, Item, Kind, Member, Purpose, State, Task
from annotation.models.items import RESOLUTION_NAMES
from annotation.selectors.standing import Right, Standing
from annotation.selectors.supply import suspended_items


@dataclass(frozen=True)
class Progress:
    items: int
    training: int
    gold: int
    wanted: int
    answered: int
    resolutions: list[tuple[str, str, int]]
    """Code, name and count. They follow from the answers, so they are results."""


def progress_of(campaign: Campaign) -> Progress:
    counts = campaign.items.order_by().values_list("purpose", "resolution").annotate(Count("pk"))
    by_purpose = dict.fromkeys(Purpose.values, 0)
    by_resolution = {}
    for purpose, resolution, count in counts:
        by_purpose[purpose] += count
        if purpose == Purpose.DATA:
            by_resolution[resolution] = count
    slots = campaign.assignments.filter(kind=Kind.DATA).aggregate(
        wanted=Count("pk"), answered=Count("answered_at")
    )
    return Progress(
        items=by_purpose[Purpose.DATA],
        training=by_purpose[Purpose.TRAINING],
        gold=by_purpose[Purpose.GOLD],
        resolutions=[
            (code, str(name), by_resolution[code])
            for code, name in RESOLUTION_NAMES.items()
            if code in by_resolution
        ],
        **slots,
    )


def item_counts(campaigns: list[Campaign]) -> dict[int, tuple[int, int]]:
    """For each campaign, its items and how many of them have all their answers."""
    items = Item.objects.filter(campaign__in=campaigns, purpose=Purpose.DATA).order_by()
    rows = items.values_list("campaign").annotate(
        total=Count("pk"), complete=Count("pk", filter=~Q(resolution__in=["open", "unannotated"]))
    )
    found = {campaign: (total, complete) for campaign, total, complete in rows}
    return {campaign.pk: found.get(campaign.pk, (0, 0)) for campaign in campaigns}


def members_with_answers(campaign: Campaign) -> QuerySet[Member]:
    data = Q(assignments__kind=Kind.DATA)
    members = campaign.members.select_related("user").annotate(
        answers=Count("assignments__answered_at", filter=data),
        last_answer=Max("assignments__answered_at"),
    )
    return members.order_by("number")


def warnings_about(campaign: Campaign, viewer: Standing | None = None) -> list[str]:
    """What an admin should know of a campaign's people and items. Commands have no viewer."""
    sees_results = viewer is None or viewer.has(Right.SEE_RESULTS)
    sees_presupposed = viewer is None or viewer.sees_presupposed
    members = list(campaign.members.select_related("user"))
    warnings = []
    if sees_results and (stranded := _disputes_that_nobody_may_decide(campaign, members)):
        message = _("Disputed items answered by every adjudicator: {count}. Name a further person.")
        warnings.append(message.format(count=stranded))
    if campaign.state == State.CLOSED:
        return warnings
    if sees_presupposed and (suspended := len(suspended_items(campaign))):
        message = _(
            "Items that rest on a distinction which a counter-example has suspended since they "
            "were drawn: {count}. Their presupposed label “different” is in doubt."
        )
        warnings.append(message.format(count=suspended))
    annotators = [member for member in members if member.annotates]
    informed = [str(member) for member in annotators if member.sees_inventories]
    if informed and campaign.task == Task.PAIRS:
        message = _(
            "These annotators can look the presupposed senses up: {names}. "
            "Reports tell their answers apart."
        )
        warnings.append(message.format(names=", ".join(informed)))
    if seasoned := _who_saw_the_release(campaign, annotators):
        message = _(
            "These annotators took part in the campaign that was released, so their accuracy is no "
            "human ceiling: {names}."
        )
        warnings.append(message.format(names=", ".join(seasoned)))
    if campaign.state != State.DRAFT:
        if len(annotators) < campaign.overlap:
            warnings.append(_("There are fewer annotators than answers wanted for an item."))
        if not any(member.adjudicates for member in members):
            warnings.append(_("Nobody adjudicates yet, so disputed items get no final label."))
    return warnings


def _disputes_that_nobody_may_decide(campaign: Campaign, members: list[Member]) -> int:
    adjudicators = [member for member in members if member.adjudicates]
    disputes = campaign.items.filter(resolution__in=AWAITING_DECISION)
    for member in adjudicators:
        disputes = disputes.filter(pk__in=member.assignments.values("item"))
    return disputes.count() if adjudicators else 0


def _who_saw_the_release(campaign: Campaign, annotators: list[Member]) -> list[str]:
    if "ceiling_of" not in campaign.origin:
        return []
    released = campaign.origin["ceiling_of"].rpartition("-v")[0]
    earlier = set(Member.objects.filter(campaign__name=released).values_list("user", flat=True))
    return [str(member) for member in annotators if member.user_id in earlier]
