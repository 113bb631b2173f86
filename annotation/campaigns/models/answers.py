"""Assignments and their answers. An answer is revised with history, and never deleted."""

from django.db import models
from django.db.models import Q
from django.db.models.functions import Cast, Random

from annotation.campaigns.models.campaigns import Campaign, Member
from annotation.campaigns.models.items import MAX_LABEL_LENGTH, Item

LARGEST_JAVASCRIPT_INTEGER = 2**53 - 1
MAX_NOTE_LENGTH = 5_000


class AssignmentKind(models.TextChoices):
    DATA = "data"
    TRAINING = "training"
    GOLD = "gold"
    REPEAT = "repeat"


class AssignmentQuerySet(models.QuerySet["Assignment"]):
    def answered(self) -> "AssignmentQuerySet":
        return self.filter(answered_at__isnull=False)

    def unanswered(self) -> "AssignmentQuerySet":
        return self.filter(answered_at__isnull=True)

    def independent(self) -> "AssignmentQuerySet":
        """The answers that agreement and releases rest on."""
        return self.answered().filter(kind=AssignmentKind.DATA)


class Assignment(models.Model):
    """A slot for one wanted answer: free, leased to its holder, or answered."""

    # Random, because a sequence would show which assignments are hidden checks.
    id = models.BigIntegerField(
        primary_key=True,
        db_default=Cast(Random() * LARGEST_JAVASCRIPT_INTEGER, models.BigIntegerField()),
    )
    campaign = models.ForeignKey(
        Campaign, models.PROTECT, related_name="assignments", db_index=False
    )
    item = models.ForeignKey(Item, models.PROTECT, related_name="assignments", db_index=False)
    ordinal = models.PositiveIntegerField()
    """The item's ordinal, repeated here so that finding work reads one index."""
    kind = models.CharField(max_length=10, choices=AssignmentKind, db_default=AssignmentKind.DATA)

    holder = models.ForeignKey(
        Member, models.PROTECT, related_name="assignments", null=True, db_index=False
    )
    turn = models.PositiveIntegerField(null=True)
    """Position among this annotator's assignments."""
    leased_until = models.DateTimeField(null=True)

    label = models.CharField(max_length=MAX_LABEL_LENGTH, blank=True, db_default="")
    note = models.TextField(blank=True, db_default="")
    answered_at = models.DateTimeField(null=True)
    seconds = models.FloatField(null=True)
    """From seeing the item to the first answer, where the page measured it."""
    guidelines_version = models.PositiveIntegerField(null=True)

    objects = AssignmentQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["item", "holder", "kind"], name="one_answer_each")
        ]
        indexes = [
            models.Index(fields=["campaign", "ordinal"], name="slots_in_order"),
            models.Index(
                fields=["campaign", "ordinal"],
                condition=Q(answered_at__isnull=True),
                name="slots_unanswered",
            ),
            models.Index(
                fields=["holder", "turn"], condition=Q(holder__isnull=False), name="slots_by_turn"
            ),
            models.Index(
                fields=["holder"],
                condition=Q(holder__isnull=False, answered_at__isnull=True),
                name="slots_held",
            ),
        ]

    def __str__(self) -> str:
        return f"Assignment {self.pk}"


class AnswerRevision(models.Model):
    """What an answer was before its author changed it."""

    assignment = models.ForeignKey(Assignment, models.PROTECT, related_name="revisions")
    label = models.CharField(max_length=MAX_LABEL_LENGTH)
    note = models.TextField(blank=True)
    replaced_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        db_table = "annotation_revision"
        ordering = ["id"]

    def __str__(self) -> str:
        return self.label
