from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from huwic_base.models import Named


class Sweep(Named):
    """One method tried with a grid of parameters. It keeps figures, and no candidates."""

    corpus = models.ForeignKey("induction.Corpus", models.PROTECT, related_name="sweeps")
    vectors = models.ForeignKey(
        "induction.Vectors", models.PROTECT, null=True, related_name="sweeps"
    )
    method = models.CharField(max_length=20)

    class Meta(Named.Meta):
        verbose_name = _("sweep")

    def get_absolute_url(self) -> str:
        return reverse("sweep-detail", args=[self.name])


class PointOutcome(models.TextChoices):
    DONE = "done", _("Done")
    CAPPED = "capped", _("Stopped at the cap")
    EMPTY = "empty", _("Nothing to compare")


class SweepPoint(models.Model):
    sweep = models.ForeignKey(Sweep, models.CASCADE, related_name="points")
    parameters = models.JSONField()
    outcome = models.CharField(max_length=10, choices=PointOutcome)
    figures = models.JSONField(null=True)
    reason = models.TextField(blank=True)
    """Why there are no figures."""

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.sweep}: {self.parameters}"
