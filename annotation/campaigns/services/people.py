"""People who arrive by invitation, leave, or change their role."""

from typing import Any

from django.db import transaction
from django.dispatch import receiver

from annotation.campaigns.models import Campaign, CampaignInvitation, CampaignState
from annotation.campaigns.services import assignments, campaigns
from huwic_base.accounts import invitations
from huwic_base.accounts.models import Invitation, Role, User
from huwic_base.accounts.services import user_changed


@transaction.atomic
def invite(campaign: Campaign, *, adjudicates: bool) -> str:
    """The secret of a link with which one newcomer makes an account and joins."""
    invitation, secret = invitations.invite(role=Role.ANNOTATOR, note=campaign.name)
    campaign.invitations.create(invitation=invitation, adjudicates=adjudicates)
    return secret


@receiver(invitations.invitation_accepted)
def _join_invited(invitation: Invitation, user: User, **_signal: Any) -> None:
    for invited in CampaignInvitation.objects.filter(invitation=invitation):
        campaigns.join(invited.campaign, user, adjudicates=invited.adjudicates)


@receiver(user_changed)
def _follow_user(user: User, **_signal: Any) -> None:
    memberships = user.memberships.exclude(campaign__state=CampaignState.CLOSED)
    if user.is_linguist:
        memberships.update(sees_inventories=True)
    if not user.is_active:
        memberships.update(annotates=False, adjudicates=False)
        assignments.release_leases(memberships)
