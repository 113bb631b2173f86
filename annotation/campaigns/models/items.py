from django.contrib.postgres.indexes import HashIndex
from django.db import models
from django.db.models.functions import Replace
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from annotation.campaigns.models.campaigns import Campaign
from annotation.core.campaigns.resolution import (
    AWAITING_DECISION,
    AWAITING_RETAGGING,
    DECIDED,
    FROZEN,
    Resolution,
)
from huwic_base.models import HUNGARIAN_ORDER
from induction.core.corpus.usages import Context

MAX_LABEL_LENGTH = 100

RESOLUTION_NAMES = {
    Resolution.OPEN.value: _("Awaiting answers"),
    Resolution.DISPUTED.value: _("Awaiting adjudication"),
    Resolution.DISCUSSED.value: _("Under discussion"),
    Resolution.OUTDATED.value: _("Awaiting retagging"),
    Resolution.REOPENED.value: _("Awaiting a second look"),
    Resolution.UNANIMOUS.value: _("Unanimous"),
    Resolution.SINGLE.value: _("Single answer"),
    Resolution.TIE_BREAK.value: _("Settled by the presupposed label"),
    Resolution.ADJUDICATED.value: _("Adjudicated"),
    Resolution.IMPORTED.value: _("Imported as final"),
    Resolution.DROPPED.value: _("Dropped"),
    Resolution.UNANNOTATED.value: _("Kept unannotated"),
}

OVERTURNED = ~models.Q(final_label="") & ~models.Q(presupposed__in=["", models.F("final_label")])
"""Items whose final label is not their presupposed one."""


def unspaced(text: str | models.F) -> Replace:
    """A sentence as it is compared with others, since some formats space their punctuation."""
    return Replace(text, models.Value(" "), output_field=models.TextField())


class Purpose(models.TextChoices):
    """Only data enters agreement and releases."""

    DATA = "data", _("Data")
    TRAINING = "training", _("Training")
    GOLD = "gold", _("Hidden gold")


class Item(models.Model):
    """What is to be labelled. Its sentences are kept apart, so that reports scan narrow rows."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="items", db_index=False)
    ordinal = models.PositiveIntegerField()
    """Its place in a seeded shuffle. Ids follow the same order, so neither gives a label away."""
    lemma = models.TextField(db_collation=HUNGARIAN_ORDER)
    pos = models.CharField(max_length=10)
    external_id = models.TextField(blank=True)
    overlap = models.PositiveSmallIntegerField(null=True)
    """How many answers it is to get, if not as many as the campaign's other items."""

    presupposed = models.CharField(max_length=MAX_LABEL_LENGTH, blank=True)
    distinction = models.TextField(blank=True)
    method = models.CharField(max_length=20, blank=True)
    rank = models.PositiveIntegerField(null=True)
    similarity = models.FloatField(null=True)
    """The cosine of its two collocates, if it was drawn and the corpus has enough of both."""

    purpose = models.CharField(max_length=10, choices=Purpose, db_default=Purpose.DATA)
    expected = models.CharField(max_length=MAX_LABEL_LENGTH, blank=True, db_default="")
    """The right answer to a training or gold item."""
    explanation = models.TextField(blank=True, db_default="")

    resolution = models.CharField(max_length=15, choices=RESOLUTION_NAMES)
    final_label = models.CharField(max_length=MAX_LABEL_LENGTH, blank=True)

    class Meta:
        ordering = ["ordinal"]
        constraints = [models.UniqueConstraint(fields=["campaign", "ordinal"], name="one_ordinal")]
        indexes = [
            models.Index(
                fields=["campaign", "purpose"],
                condition=~models.Q(purpose=Purpose.DATA),
                name="quality_items",
            ),
            models.Index(
                fields=["campaign", "lemma", "ordinal"],
                condition=models.Q(
                    resolution__in=[each.value for each in (*AWAITING_DECISION, *DECIDED)]
                ),
                name="adjudication_queue",
            ),
            models.Index(fields=["campaign"], condition=OVERTURNED, name="overturned_items"),
            models.Index(fields=["lemma", "campaign"], name="items_by_word"),
        ]

    def __str__(self) -> str:
        return f"{self.lemma} ({self.pk})"

    def get_absolute_url(self) -> str:
        return reverse("item-detail", args=[self.pk])

    @property
    def is_frozen(self) -> bool:
        return self.resolution in FROZEN

    @property
    def awaits_retagging(self) -> bool:
        return self.resolution in AWAITING_RETAGGING


class ItemUsage(models.Model):
    """An item's own copy of a sentence, which no later change to a corpus or inventory reaches."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="usages", db_index=False)
    position = models.PositiveSmallIntegerField()
    text = models.TextField()
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    target = models.TextField(blank=True)
    """What the offsets gave when the item was made. Releases check them against it."""
    preverb_start = models.PositiveIntegerField(null=True)
    preverb_end = models.PositiveIntegerField(null=True)
    """The offsets of the verb's preverb, if the two are apart."""
    noun = models.TextField(blank=True)
    """The collocate. That of a noun or a verb has its relation, as in "object:kenyér"."""
    sense = models.TextField(blank=True)
    before = models.TextField(blank=True)
    after = models.TextField(blank=True)
    tokens = models.JSONField(default=list)
    corpus = models.TextField(blank=True)
    source = models.TextField(blank=True)
    document = models.TextField(blank=True)
    sentence_number = models.PositiveIntegerField(null=True)
    score = models.FloatField(null=True)
    """The sentence's score from 0 to 1, if it was drawn by score."""
    faults = models.JSONField(default=list)

    class Meta:
        db_table = "annotation_usage"
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["item", "position"], name="one_position")]
        indexes = [HashIndex(unspaced("text"), name="usages_by_sentence")]

    def __str__(self) -> str:
        return self.text

    @property
    def context_may_be_unrelated(self) -> bool:
        """Its document has no paragraphs, and so may be shuffled."""
        return Context(self.before, self.after).may_be_unrelated
