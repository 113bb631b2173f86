"""Decisions and discussions. They are research data, and are never deleted."""

from django.conf import settings
from django.db import models

from annotation.campaigns.models.campaigns import Member
from annotation.campaigns.models.items import MAX_LABEL_LENGTH, Item


class Decision(models.Model):
    """What an adjudicator said of an item. The latest one counts."""

    item = models.ForeignKey(Item, models.PROTECT, related_name="decisions")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT)
    label = models.CharField(max_length=MAX_LABEL_LENGTH, blank=True)
    """Empty where the item was dropped."""
    note = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.label


class Comment(models.Model):
    """A turn in the discussion of an item between its adjudicator and its annotators."""

    item = models.ForeignKey(Item, models.PROTECT, related_name="comments")
    author = models.ForeignKey(Member, models.PROTECT)
    text = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.text

    @property
    def author_name(self) -> str:
        """Hiding annotators' names does not hide that of a member who only adjudicates."""
        only_adjudicates = self.author.adjudicates and not self.author.annotates
        return str(self.author) if only_adjudicates else self.author.shown_name(self.item.campaign)
