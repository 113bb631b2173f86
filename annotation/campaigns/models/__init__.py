from annotation.campaigns.models.answers import Assignment, Kind, Revision
from annotation.campaigns.models.campaigns import (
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
from annotation.campaigns.models.items import Item, Purpose, Usage

__all__ = [
    "Assignment",
    "Campaign",
    "CampaignInvitation",
    "Criterion",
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
