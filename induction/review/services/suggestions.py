"""Noting for the queue which adjectives have a language model's suggestion waiting."""

from collections.abc import Sequence

from induction.review.models import Adjective, AdjectiveQuestion
from induction.review.selectors.suggestions import waiting_suggestion


def mark_suggestions(rows: Sequence[Adjective]) -> None:
    """For locked rows, after their entries or the replies about them have been stored."""
    by_id = {row.pk: row for row in rows}
    answered = AdjectiveQuestion.objects.filter(word__in=by_id).exclude(replied_at=None)
    stored = Adjective.objects.filter(pk__in=answered.values("word"))
    for each in stored.prefetch_related("questions", "revisions__author"):
        by_id[each.pk].has_suggestion = is_waiting = waiting_suggestion(each) is not None
        if is_waiting != each.has_suggestion:
            each.has_suggestion = is_waiting
            each.save(update_fields=["has_suggestion"])
