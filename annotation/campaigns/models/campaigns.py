from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from annotation.campaigns.task import Task, task_named
from annotation.core.campaigns.origins import Origin, read_origin
from huwic_base.models import Named

MAX_OVERLAP = 10
MAX_GUIDELINES_LENGTH = 50_000


class Scale(models.TextChoices):
    BINARY = "binary", _("Same or different")
    DUREL = "durel", _("DURel’s four degrees of relatedness")


class Criterion(models.TextChoices):
    SUBSTITUTION = "substitution", _("The same near-synonyms can stand in both sentences")
    DICTIONARY = "dictionary", _("A dictionary would give both under one numbered sense")


class TieBreak(models.TextChoices):
    ADJUDICATOR = "adjudicator", _("An adjudicator decides")
    PRESUPPOSED = "presupposed", _("The presupposed label decides")


class CampaignState(models.TextChoices):
    DRAFT = "draft", _("Draft")
    OPEN = "open", _("Open")
    PAUSED = "paused", _("Paused")
    CLOSED = "closed", _("Closed")


RUNNING = (CampaignState.OPEN, CampaignState.PAUSED)
"""The campaign has opened, and has not closed."""


class Campaign(Named):
    task_name = models.CharField(max_length=10, db_column="task")
    state = models.CharField(max_length=10, choices=CampaignState, default=CampaignState.DRAFT)
    language = models.CharField(max_length=10, default="hu")
    seed = models.BigIntegerField(default=0)
    origin_json = models.JSONField(default=dict, db_column="origin")
    """Read and written through `origin`."""
    corpora = models.ManyToManyField("induction.Corpus", related_name="campaigns")
    """Those of its origin's corpora that are still there. The origin has only their names."""
    inventories = models.ManyToManyField("induction.Inventory", related_name="campaigns")
    """Likewise, those that its pairs were drawn from."""
    released_campaign = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    """For a human ceiling, the campaign whose release it samples."""
    size = models.PositiveIntegerField(default=0)
    """How many ordinals have been given to items. Deleted items leave gaps."""
    item_edits = models.PositiveIntegerField(default=0)
    """How often an item was changed or deleted. With `size`, it tells when the items differ."""

    scale = models.CharField(max_length=10, choices=Scale, default=Scale.BINARY)
    criterion = models.CharField(max_length=15, choices=Criterion, default=Criterion.SUBSTITUTION)
    overlap = models.PositiveSmallIntegerField(default=2)
    overlap_percent = models.PositiveSmallIntegerField(default=100)
    """The share of the items that get the full overlap. The others get one answer."""
    tie_break = models.CharField(max_length=15, choices=TieBreak, default=TieBreak.ADJUDICATOR)
    gold_percent = models.PositiveSmallIntegerField(default=10)
    repeat_percent = models.PositiveSmallIntegerField(default=0)
    hide_names = models.BooleanField(default=False)
    guidelines_version = models.PositiveIntegerField(default=0)

    class Meta(Named.Meta):
        verbose_name = _("campaign")

    def get_absolute_url(self) -> str:
        return reverse("campaign-detail", args=[self.name])

    @property
    def needs_its_sources(self) -> bool:
        """Once closed it draws no more, and its items have their own copies of the sentences."""
        return self.state != CampaignState.CLOSED

    @property
    def task(self) -> Task:
        return task_named(self.task_name)

    @property
    def has_documents(self) -> bool:
        return self.task.has_documents(self)

    @property
    def origin(self) -> Origin:
        return read_origin(self.origin_json, self.task.origins)

    @origin.setter
    def origin(self, origin: Origin) -> None:
        self.origin_json = origin.as_json()

    def current_guidelines(self) -> str:
        """The latest version. Before there is one, the suggested text in the items' language."""
        latest = self.guidelines.first()
        return latest.text if latest else self.task.suggested_guidelines(self, self.language)


class Member(models.Model):
    """A person's part in a campaign. It is kept when they leave, since their answers are."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="memberships")
    number = models.PositiveIntegerField()
    annotates = models.BooleanField(default=False)
    adjudicates = models.BooleanField(default=False)
    sees_inventories = models.BooleanField(default=False)
    """They could look the presupposed senses up, so reports tell their answers apart."""

    cursor = models.PositiveIntegerField(default=0)
    """How far they are in their own order of the items."""
    taken = models.PositiveIntegerField(default=0)
    """How many assignments they have been given."""
    trained = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "user"], name="one_membership"),
            models.UniqueConstraint(fields=["campaign", "number"], name="distinct_pseudonyms"),
        ]

    def __str__(self) -> str:
        return str(self.user)

    @property
    def pseudonym(self) -> str:
        """How releases name this person."""
        return f"A{self.number}"

    def shown_name(self, campaign: Campaign) -> str:
        """How adjudicators and fellow annotators see this person."""
        if campaign.hide_names:
            return gettext("Annotator {number}").format(number=self.number)
        return str(self)


class Guidelines(models.Model):
    """One version. Each answer records the version under which it was given."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="guidelines")
    version = models.PositiveIntegerField()
    text = models.TextField()
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-version"]
        constraints = [models.UniqueConstraint(fields=["campaign", "version"], name="one_version")]

    def __str__(self) -> str:
        return f"{self.campaign}, version {self.version}"


class CampaignInvitation(models.Model):
    """Whoever accepts the invitation joins the campaign."""

    invitation = models.OneToOneField("accounts.Invitation", models.CASCADE)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invitations")
    adjudicates = models.BooleanField()

    def __str__(self) -> str:
        return f"{self.invitation} to {self.campaign}"
