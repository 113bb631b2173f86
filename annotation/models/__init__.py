from annotation.models.answers import Assignment, Comment, Decision, Kind, Revision
from annotation.models.campaigns import (
    Campaign,
    CampaignInvitation,
    Criterion,
    Guidelines,
    Member,
    Scale,
    State,
    Task,
    TieBreak,
)
from annotation.models.items import Item, Purpose, Usage

__all__ = [
    "Assignment",
    "Campaign",
    "CampaignInvitation",
    "Comment",
    "Criterion",
    "Decision",
    "Guidelines",
    "Item",
    "Kind",
    "Member",
    "Purpose",
    "Revision",
    "Scale",
    "State",
    "Task",
    "TieBreak",
    "Usage",
]
