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
from annotation.models.pairs import AdjectiveYield
from annotation.models.releases import Package, Release
from annotation.models.senses import Evaluation, Instance, Sense, Word

__all__ = [
    "AdjectiveYield",
    "Assignment",
    "Campaign",
    "CampaignInvitation",
    "Comment",
    "Criterion",
    "Decision",
    "Evaluation",
    "Guidelines",
    "Instance",
    "Item",
    "Kind",
    "Member",
    "Package",
    "Purpose",
    "Release",
    "Revision",
    "Scale",
    "Sense",
    "State",
    "Task",
    "TieBreak",
    "Usage",
    "Word",
]
