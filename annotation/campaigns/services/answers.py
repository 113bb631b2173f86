"""Recording an annotator's answer."""

from collections.abc import Mapping

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.campaigns.models import Assignment, AssignmentKind, Item
from annotation.campaigns.selectors.answers import own_assignment, why_final
from annotation.campaigns.selectors.choices import answer_choices, check_label
from annotation.campaigns.services import locks, slots
from huwic_base.accounts.models import User
from huwic_base.errors import Refused


@transaction.atomic
def record_answer(
    *,
    user: User,
    assignment_id: int,
    label: str,
    note: str | None = None,
    seconds: float | None = None,
    guidelines_version: int | None = None,
    replaces: Mapping[str, str | None] | None = None,
) -> Assignment:
    """Give or correct an answer. Safe to repeat; without a `note`, the present one stays.

    `replaces` has the label and note that were on the screen. No other answer is then replaced.
    """
    locks.take_shared_lock(assignment_id)
    # The item's lock makes two answers that complete it at once see each other.
    assignment = own_assignment(user, assignment_id, lock=True)

    # A label may have been withdrawn while the item was on the screen.
    check_label(label, answer_choices(assignment.campaign, assignment.item, withdrawn=True))
    note = assignment.note if note is None else note
    if (assignment.label, assignment.note) == (label, note):
        return assignment
    if reason := why_final(assignment):
        raise Refused(reason)
    if replaces and replaces != {"label": assignment.label or None, "note": assignment.note}:
        raise Refused(
            _(
                "You have answered this item in another tab or on another device. That answer "
                "stands, unless you now give another."
            )
        )

    if assignment.answered_at:
        assignment.revisions.create(label=assignment.label, note=assignment.note)
    else:
        assignment.answered_at, assignment.seconds = timezone.now(), seconds
    if label != assignment.label:  # a note alone is no new judgment
        latest = assignment.campaign.guidelines_version
        assignment.guidelines_version = min(guidelines_version or latest, latest)
    assignment.label, assignment.note = label, note
    assignment.save(update_fields=["label", "note", "answered_at", "seconds", "guidelines_version"])
    if assignment.kind == AssignmentKind.DATA:
        _resolve_item(assignment)
    return assignment


def _resolve_item(assignment: Assignment) -> None:
    campaign, item = assignment.campaign, assignment.item
    answers = item.assignments.filter(kind=AssignmentKind.DATA).values_list("label", flat=True)
    votes = campaign.task.votes(campaign, item)
    withdrawn = campaign.task.label_changes(campaign, item).withdrawn
    resolution, label = slots.resolve_answers(campaign, item.presupposed, answers, votes, withdrawn)
    if (resolution, label) != (item.resolution, item.final_label):
        Item.objects.filter(pk=item.pk).update(resolution=resolution, final_label=label)
