from annotation.campaigns.models.answers import AnswerRevision, Assignment, AssignmentKind
from annotation.campaigns.models.campaigns import (
    RUNNING,
    Campaign,
    CampaignInvitation,
    CampaignState,
    Criterion,
    Guidelines,
    Member,
    Scale,
    TieBreak,
)
from annotation.campaigns.models.items import Item, ItemUsage, Purpose

__all__ = [
    "RUNNING",
    "AnswerRevision",
    "Assignment",
    "AssignmentKind",
    "Campaign",
    "CampaignInvitation",
    "CampaignState",
    "Criterion",
    "Guidelines",
    "Item",
    "ItemUsage",
    "Member",
    "Purpose",
    "Scale",
    "TieBreak",
]
