from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils.translation import gettext_lazy as _

from annotation.campaigns.models.campaigns import Campaign
from annotation.core.formats.labels import DIFFERENT, SAME
from annotation.core.pairs.yields import YieldLimit
from huwic_base.models import HUNGARIAN_ORDER
from induction.core.corpus.collocates import ADJECTIVE

LABEL_NAMES = {SAME: _("Same sense"), DIFFERENT: _("Different senses")}
LIMIT_NAMES = {
    YieldLimit.FULL.value: _("It has as many as were asked for"),
    YieldLimit.COLLOCATES.value: _("Its senses have no more collocates"),
    YieldLimit.SENTENCES.value: _("Its other collocates have no good, unused sentence here"),
    YieldLimit.UNATTESTED.value: _("The corpora do not have it with its other collocates"),
    YieldLimit.QUOTA.value: _("Its other sentences would overrun a quota"),
    YieldLimit.SUSPENDED.value: _("A distinction between its senses is suspended"),
    YieldLimit.SIMILARITY.value: _("Its other collocates are too alike or unlike to be matched"),
    YieldLimit.ONE_SENSE.value: _("It has only one accepted sense"),
}


class AdjectiveYield(models.Model):
    """What one draw of pairs got from one word."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="yields")
    draw = models.PositiveSmallIntegerField()
    """0 for the first, and then the number of the top-up."""
    lemma = models.TextField(db_collation=HUNGARIAN_ORDER)
    pos = models.CharField(max_length=10, default=ADJECTIVE)
    inventory = models.TextField()
    """The name of the one that gave its senses."""
    kin = ArrayField(models.TextField())
    """The words that must be in its split."""
    senses = models.PositiveIntegerField()
    nouns = models.PositiveIntegerField()
    attested = models.PositiveIntegerField()
    same = models.PositiveSmallIntegerField()
    different = models.PositiveSmallIntegerField()
    limit = models.CharField(max_length=15, choices=LIMIT_NAMES)

    class Meta:
        ordering = ["lemma", "pos", "draw"]

    def __str__(self) -> str:
        return self.lemma


class DraftShortcuts(models.Model):
    """How far shortcuts get on a campaign's presupposed labels, as last measured."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    items_version = models.JSONField()
    """Tells whether the items have changed since."""
    baselines = models.JSONField()
    by_pos = models.JSONField(default=dict)
    """The baselines of each part of speech."""

    def __str__(self) -> str:
        return str(self.campaign)
