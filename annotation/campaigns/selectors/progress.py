"""How far campaigns have come."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.db.models import Count, Max, Q
from django.utils.translation import gettext as _

from annotation.campaigns.models import (
    RUNNING,
    AssignmentKind,
    Campaign,
    CampaignState,
    Item,
    Member,
    Purpose,
)
from annotation.campaigns.models.items import RESOLUTION_NAMES
from annotation.campaigns.selectors.access import CampaignAccess
from annotation.core.campaigns.resolution import AWAITING_DECISION, Resolution
from annotation.core.campaigns.rights import Right

_INCOMPLETE = (Resolution.OPEN, Resolution.UNANNOTATED)


@dataclass(frozen=True)
class CampaignProgress:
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
    def resolutions(self) -> Counter[str]:
        """How many data items have each resolution. These follow from answers, so are results."""
        counts = self._items[Purpose.DATA]
        return Counter({code: counts[code] for code in RESOLUTION_NAMES if counts[code]})

    @property
    def wanted(self) -> int:
        return self._slots["wanted"]

    @property
    def answered(self) -> int:
        return self._slots["answered"]

    @cached_property
    def _items(self) -> dict[str, Counter[str]]:
        """The number of items, by purpose and resolution."""
        counts: dict[str, Counter[str]] = {purpose: Counter() for purpose in Purpose.values}
        rows = self.campaign.items.order_by().values_list("purpose", "resolution")
        for purpose, resolution, count in rows.annotate(total=Count("*")):
            counts[purpose][resolution] = count
        return counts

    @cached_property
    def _slots(self) -> dict[str, int]:
        slots = self.campaign.assignments.filter(kind=AssignmentKind.DATA)
        return slots.aggregate(wanted=Count("*"), answered=Count("answered_at"))


def with_item_counts(campaigns: list[Campaign]) -> list[tuple[Campaign, int, int]]:
    """Each campaign, its number of items, and how many of them have all their answers."""
    items = Item.objects.filter(campaign__in=campaigns, purpose=Purpose.DATA).order_by()
    rows = items.values_list("campaign").annotate(
        total=Count("pk"), complete=Count("pk", filter=~Q(resolution__in=_INCOMPLETE))
    )
    found = {campaign: (total, complete) for campaign, total, complete in rows}
    return [(campaign, *found.get(campaign.pk, (0, 0))) for campaign in campaigns]


def members_with_answers(campaign: Campaign) -> list[tuple[Member, int, datetime | None]]:
    """Each member, their number of answers to data items, and when they last answered."""
    rows = campaign.assignments.answered().values_list("holder")
    totals = rows.annotate(
        answers=Count("pk", Q(kind=AssignmentKind.DATA)), last=Max("answered_at")
    )
    found = {holder: (answers, last) for holder, answers, last in totals}
    members = campaign.members.select_related("user")
    return [(member, *found.get(member.pk, (0, None))) for member in members]


def warnings_about(campaign: Campaign, viewer: CampaignAccess | None = None) -> list[str]:
    """What an admin should know of a campaign's people and items. Commands have no viewer."""
    sees_results = viewer is None or viewer.has(Right.SEE_RESULTS)
    sees_presupposed = viewer is None or viewer.sees_presupposed
    members = list(campaign.members.select_related("user"))
    warnings = []
    if sees_results and (stranded := _disputes_that_nobody_may_decide(campaign, members)):
        message = _("Disputed items answered by every adjudicator: {count}. Name a further person.")
        warnings.append(message.format(count=stranded))
    if campaign.state != CampaignState.CLOSED:
        warnings += campaign.task.warnings(campaign, sees_presupposed=sees_presupposed)
    is_running = campaign.state in RUNNING
    if is_running and sum(member.annotates for member in members) < campaign.overlap:
        warnings.append(_("There are fewer annotators than answers wanted for an item."))
    waiting = campaign.items.filter(resolution__in=AWAITING_DECISION)
    if not any(member.adjudicates for member in members) and (is_running or waiting.exists()):
        warnings.append(_("Nobody adjudicates yet, so disputed items get no final label."))
    return warnings


def _disputes_that_nobody_may_decide(campaign: Campaign, members: list[Member]) -> int:
    adjudicators = [member for member in members if member.adjudicates]
    disputes = campaign.items.filter(resolution__in=AWAITING_DECISION)
    for member in adjudicators:
        disputes = disputes.filter(pk__in=member.assignments.values("item"))
    return disputes.count() if adjudicators else 0
