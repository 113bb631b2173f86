"""Who may do and see what in a campaign. Pages, API and exports all ask here."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from annotation.campaigns.models import Assignment, Campaign, CampaignState, Item, Member
from annotation.campaigns.selectors.twins import twin_among
from annotation.campaigns.task import task_named
from annotation.core.campaigns.resolution import AWAITING_DECISION
from annotation.core.campaigns.rights import Right
from huwic_base.accounts.models import User
from huwic_base.errors import NotFound


@dataclass(frozen=True)
class CampaignAccess:
    """One person's rights in one campaign."""

    user: User
    campaign: Campaign
    member: Member | None

    @property
    def annotates(self) -> bool:
        return self.member is not None and self.member.annotates

    @property
    def adjudicates(self) -> bool:
        return self.member is not None and self.member.adjudicates

    @cached_property
    def is_annotating(self) -> bool:
        """Whether they annotate here or have done, and the campaign has yet to close."""
        if self.member is None or self.campaign.state == CampaignState.CLOSED:
            return False
        return self.member.annotates or self.campaign in self._annotated()

    @cached_property
    def _own_campaigns(self) -> Iterable[Any]:
        """All that they take part in, read in one query when first needed."""
        return Campaign.objects.filter(members__user=self.user).annotate(
            is_annotated=Q(pk__in=campaigns_annotated_by(self.user)),
            is_undecided=Q(pk__in=campaigns_to_be_decided_by(self.user)),
        )

    # Generators, so that `_twin_among` can return before the query is made.
    def _annotated(self) -> Iterator[Campaign]:
        yield from (campaign for campaign in self._own_campaigns if campaign.is_annotated)

    def _undecided(self) -> Iterator[Campaign]:
        yield from (campaign for campaign in self._own_campaigns if campaign.is_undecided)

    @cached_property
    def may_yet_decide(self) -> bool:
        """Adjudication goes on after closing, for as long as a dispute waits for this person."""
        if not self.adjudicates or self.campaign.state != CampaignState.CLOSED:
            return self.adjudicates
        return self.campaign in self._undecided()

    def _twin_among(self, campaigns: Iterable[Campaign]) -> Campaign | None:
        if not (self.user.is_linguist or self.adjudicates):
            return None  # They see no labels here in any case.
        return twin_among(self.campaign, [each for each in campaigns if each != self.campaign])

    @cached_property
    def _annotated_twin(self) -> Campaign | None:
        return self._twin_among(self._annotated())

    @cached_property
    def _adjudicated_twin(self) -> Campaign | None:
        """A ceiling presupposes only final labels, which adjudicators see anyway."""
        if self.campaign.released_campaign_id:
            return None
        undecided = self._undecided()
        return self._twin_among(each for each in undecided if each.task.has_presupposed_labels)

    @property
    def is_blind(self) -> bool:
        """Whether results are hidden, since they annotate these usages, here or in a twin."""
        return self.is_annotating or self._annotated_twin is not None

    @property
    def sees_presupposed(self) -> bool:
        """Linguists do, unless they annotate these usages or may still have to decide on them.

        A ceiling presupposes a release's labels, which may be withheld, and are for admins alone.
        """
        user = self.user
        has_role = user.is_admin if self.campaign.released_campaign_id else user.is_linguist
        return has_role and not (self.is_blind or self.may_yet_decide or self._adjudicated_twin)

    @property
    def hidden_for_twin(self) -> str:
        """What their part in another campaign hides from them here, in words. May be empty."""
        if twin := self._annotated_twin:
            message = _(
                "You annotate in “{name}”, which has some of the same sentences. Until it closes, "
                "the labels and answers here are hidden from you."
            )
        elif self.user.is_linguist and (twin := self._adjudicated_twin):
            message = _(
                "You adjudicate in “{name}”, which has some of the same sentences. Until that is "
                "done, the presupposed labels here are hidden from you."
            )
        else:
            return ""
        return message.format(name=twin)

    def has(self, right: Right) -> bool:
        match right:
            case Right.ANNOTATE:
                return self.annotates
            case Right.ADJUDICATE:
                return self.adjudicates
            case Right.MANAGE:
                return self.user.is_admin
            case Right.PREPARE:
                return self.sees_presupposed
            case Right.DEFINE:
                return self.user.is_linguist
            case Right.SEE_RESULTS:
                return (self.user.is_admin or self.adjudicates) and not self.is_blind
            case Right.RELEASE:
                return self.user.is_admin and not self.is_blind

    @property
    def may(self) -> dict[str, bool]:
        """For templates: `access.may.see_results`."""
        return {right.name.lower(): self.has(right) for right in Right}

    def require(self, right: Right) -> None:
        if self.has(right):
            return
        if right is Right.ANNOTATE:
            raise PermissionDenied(_("You are not an annotator of this campaign."))
        if right is Right.ADJUDICATE:
            raise PermissionDenied(_("You are not an adjudicator of this campaign."))
        if right not in (Right.MANAGE, Right.DEFINE) and self.is_annotating:
            raise PermissionDenied(
                _("You annotate in this campaign, so this is hidden from you until it closes.")
            )
        if right is Right.PREPARE and self.user.is_linguist and self.may_yet_decide:
            raise PermissionDenied(
                _("You adjudicate in this campaign, so its presupposed labels are hidden from you.")
            )
        if right not in (Right.MANAGE, Right.DEFINE) and self.hidden_for_twin:
            raise PermissionDenied(self.hidden_for_twin)
        raise PermissionDenied(_("Your role in this campaign does not allow this."))


def campaigns_for(user: User) -> QuerySet[Campaign]:
    """Annotators know only of the campaigns in which they take part."""
    if user.is_linguist:
        return Campaign.objects.all()
    taking_part = user.memberships.filter(Q(annotates=True) | Q(adjudicates=True))
    return Campaign.objects.filter(pk__in=taking_part.values("campaign"))


def campaigns_annotated_by(user: User) -> QuerySet[Campaign]:
    """The unclosed campaigns in which they annotate, or have answered."""
    answered = Assignment.objects.answered().filter(holder=OuterRef("pk"))
    members = user.memberships.filter(Q(annotates=True) | Exists(answered))
    unclosed = Campaign.objects.exclude(state=CampaignState.CLOSED)
    return unclosed.filter(pk__in=members.values("campaign"))


def campaigns_to_be_decided_by(user: User) -> QuerySet[Campaign]:
    """Those that they adjudicate, while they are unclosed or a dispute waits for this person."""
    waiting = Item.objects.filter(campaign=OuterRef("pk"), resolution__in=AWAITING_DECISION)
    return Campaign.objects.filter(
        ~Q(state=CampaignState.CLOSED) | Exists(waiting.exclude(assignments__holder__user=user)),
        pk__in=user.memberships.filter(adjudicates=True).values("campaign"),
    )


def check_task(campaign: Campaign, task_name: str) -> Campaign:
    """For a task's own pages and commands, which serve no other."""
    if campaign.task_name != task_name:
        message = _("This is only for campaigns of another task: {task}.")
        raise NotFound(message.format(task=task_named(task_name).title))
    return campaign


def access_in(user: User, campaign: Campaign) -> CampaignAccess:
    return CampaignAccess(user, campaign, campaign.members.filter(user=user).first())


def access_to(user: User, name: str, right: Right | None = None) -> CampaignAccess:
    """A user's access to the named campaign. It raises unless they know of it and have `right`."""
    access = access_in(user, Campaign.objects.filter(pk__in=campaigns_for(user)).named(name))
    if right:
        access.require(right)
    return access


def item_for(user: User, item_id: int) -> tuple[CampaignAccess, Item]:
    """An item of a campaign that this user knows of. The caller checks their rights."""
    items = Item.objects.filter(campaign__in=campaigns_for(user)).select_related("campaign")
    item = items.filter(pk=item_id).first()
    if item is None:
        raise NotFound(_("There is no such item."))
    return access_in(user, item.campaign), item
