"""What an annotator sees of their own work. Nothing here reads a presupposed label."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Exists, Max, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.campaigns.models import (
    Assignment,
    AssignmentKind,
    Campaign,
    CampaignState,
    ItemUsage,
    Member,
    Purpose,
)
from annotation.campaigns.selectors.choices import answer_choices, label_names
from huwic_base.accounts.models import User
from huwic_base.errors import NotFound

USAGE_FIELDS = (
    "text",
    "start",
    "end",
    "preverb_start",
    "preverb_end",
    "before",
    "after",
    "context_may_be_unrelated",
)
"""What an annotator is shown of a usage."""


def own_assignment(user: User, assignment_id: int, *, lock: bool = False) -> Assignment:
    """An assignment that this person holds. With `lock`, it and its item are locked."""
    own = Assignment.objects.filter(holder__user=user, holder__annotates=True)
    if lock:
        own = own.select_for_update(no_key=True, of=["self", "item"])
    try:
        return own.select_related("campaign", "item").get(pk=assignment_id)
    except Assignment.DoesNotExist:
        message = _(
            "This item is not yours to answer. If it was, it waited so long that it went to "
            "someone else, it has been withdrawn, or the campaign has closed."
        )
        raise NotFound(message) from None


def assignment_view(user: User, assignment_id: int) -> dict[str, Any]:
    """All that its holder may know of an assignment. A hidden check looks like any other."""
    assignment = own_assignment(user, assignment_id)
    choices = answer_choices(assignment.campaign, assignment.item)
    usages = ItemUsage.objects.filter(item=assignment.item_id).defer("tokens")
    return {
        "lemma": assignment.item.lemma,
        "usages": [{name: getattr(usage, name) for name in USAGE_FIELDS} for usage in usages],
        "labels": [choice.label for choice in choices],
        "choices": [choice._asdict() for choice in choices],
        "turn": assignment.turn,
        "training": assignment.kind == AssignmentKind.TRAINING,
        "guidelines_version": assignment.campaign.guidelines_version,
        **answer_view(assignment),
    }


def answer_view(assignment: Assignment) -> dict[str, Any]:
    view = {"id": assignment.pk, "label": assignment.label or None, "note": assignment.note}
    view["final"] = why_final(assignment) if assignment.label else ""
    if assignment.kind != AssignmentKind.TRAINING or not assignment.label:
        return view
    campaign, item = assignment.campaign, assignment.item
    votes = campaign.task.votes(campaign, item)
    given, expected = (votes.get(label, label) for label in (assignment.label, item.expected))
    feedback = {
        "correct": campaign.task.label_changes(campaign, item).are_compatible(given, expected),
        "expected": label_names(campaign)[item.expected],
        "explanation": item.explanation,
    }
    return {**view, "feedback": feedback}


def why_final(assignment: Assignment) -> str:
    """Why the answer can no longer be given or changed, or nothing if it can."""
    if assignment.campaign.state == CampaignState.CLOSED:
        return _("This campaign has closed, so its answers are final.")
    if assignment.kind == AssignmentKind.DATA and assignment.item.is_frozen:
        return _("An adjudicator has taken this item up, so its answers are final.")
    if assignment.kind == AssignmentKind.TRAINING and assignment.answered_at:
        return _("You have seen the solution to this exercise, so your answer stays.")
    return ""


def own_answers(member: Member, *, before_turn: int | None = None) -> QuerySet[Assignment]:
    """A member's answers, the latest first."""
    answers = member.assignments.answered().select_related("campaign", "item").order_by("-turn")
    return answers if before_turn is None else answers.filter(turn__lt=before_turn)


@dataclass(frozen=True)
class OwnProgress:
    answered: int
    available: int
    """An estimate: others may take some of these first, and hidden checks come by chance."""
    guidelines_version: int
    """The latest under which they have answered, or 0."""


def free_slots(campaign: Campaign | OuterRef, member: Member | OuterRef) -> QuerySet[Assignment]:
    """The slots that a member could take. Both may refer to an outer query."""
    own = Assignment.objects.filter(Q(holder=member), item=OuterRef("item"))
    return Assignment.objects.unanswered().filter(
        Q(holder=None) | Q(leased_until__lt=timezone.now()),
        ~Exists(own),
        Q(campaign=campaign, kind=AssignmentKind.DATA),
    )


def own_progress(member: Member) -> OwnProgress:
    campaign = member.campaign
    own = member.assignments.aggregate(
        taken=Count("*"), answered=Count("answered_at"), version=Max("guidelines_version")
    )
    free = free_slots(campaign, member).values("item").distinct().count()
    unseen = campaign.items.exclude(purpose=Purpose.DATA).exclude(assignments__holder=member)
    extra = unseen.aggregate(
        training=Count("pk", Q(purpose=Purpose.TRAINING)), gold=Count("pk", Q(purpose=Purpose.GOLD))
    )
    training = 0 if member.trained else extra["training"]
    gold = min(extra["gold"], _checks_among(free, campaign.gold_percent))
    repeats = _checks_among(free, campaign.repeat_percent)
    return OwnProgress(
        answered=own["answered"],
        available=own["taken"] - own["answered"] + free + training + gold + repeats,
        guidelines_version=own["version"] or 0,
    )


def _checks_among(items: int, percent: int) -> int:
    """How many hidden checks come with so many items, if they take this share of all turns."""
    return round(items * percent / (100 - percent))
