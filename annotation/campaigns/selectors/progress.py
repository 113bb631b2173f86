"""How far campaigns have come."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.db.models import Count, Max, Q
from django.utils.translation import gettext as _

from annotation.campaigns.models import Campaign, Item, Kind, Member, Purpose, State, Task
from annotation.campaigns.models.items import RESOLUTION_NAMES
from annotation.campaigns.selectors.access import Right, Standing
from annotation.core.campaigns.resolution import AWAITING_DECISION
from annotation.pairs.selectors.sources import suspended_items


@dataclass(frozen=True)
class Progress:
    """Items and answers are each counted when first asked for: the home page seldom needs both."""

    campaign: Campaign

    @property
    def items(self) -> int:
        return self._items[Purpose.DATA].total()

    @property
    def training(self) -> int:
        return self._items[Purpose.TRAINING].total()

    @property
    def gold(self) -> int:
        return self._items[Purpose.GOLD].total()

    @property
    def resolutions(self) -> list[tuple[str, str, int]]:
        """Code, name and count. They follow from the answers, so they are results."""
        counts = self._items[Purpose.DATA]
        return [
            (code, str(name), counts[code])
            for code, name in RESOLUTION_NAMES.items()
            if counts[code]
        ]

    @property
    def wanted(self) -> int:
        return self._slots["wanted"]

    @property
    def answered(self) -> int:
        return self._slots["answered"]

    @cached_property
    def _items(self) -> dict[str, Counter[str]]:
        """By purpose and resolution."""
        counts: dict[str, Counter[str]] = {purpose: Counter() for purpose in Purpose.values}
        rows = self.campaign.items.order_by().values_list("purpose", "resolution")
        for purpose, resolution, count in rows.annotate(total=Count("*")):
            counts[purpose][resolution] = count
        return counts

    @cached_property
    def _slots(self) -> dict[str, int]:
        slots = self.campaign.assignments.filter(kind=Kind.DATA)
        return slots.aggregate(wanted=Count("*"), answered=Count("answered_at"))


def item_counts(campaigns: list[Campaign]) -> dict[int, tuple[int, int]]:
    """For each campaign, its items and how many of them have all their answers."""
    items = Item.objects.filter(campaign__in=campaigns, purpose=Purpose.DATA).order_by()
    rows = items.values_list("campaign").annotate(
        total=Count("pk"), complete=Count("pk", filter=~Q(resolution__in=["open", "unannotated"]))
    )
    found = {campaign: (total, complete) for campaign, total, complete in rows}
    return {campaign.pk: found.get(campaign.pk, (0, 0)) for campaign in campaigns}


def members_with_answers(campaign: Campaign) -> list[tuple[Member, int, datetime | None]]:
    """Each with their answers to data items, and the time of their last answer of any kind."""
    rows = campaign.assignments.answered().values_list("holder")
    totals = rows.annotate(answers=Count("pk", Q(kind=Kind.DATA)), last=Max("answered_at"))
    found = {holder: (answers, last) for holder, answers, last in totals}
    members = campaign.members.select_related("user")
    return [(member, *found.get(member.pk, (0, None))) for member in members]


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
