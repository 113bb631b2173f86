from django.conf import settings
from django.db import models

from annotation.releases.models import Release
from huwic_base.models import HUNGARIAN_ORDER

MAX_NAME_LENGTH = 100


class System(models.Model):
    """A system's predictions for one split of a release. Its scores are computed from them."""

    release = models.ForeignKey(Release, models.PROTECT, related_name="systems", db_index=False)
    split = models.CharField(max_length=10)
    name = models.CharField(max_length=MAX_NAME_LENGTH, db_collation=HUNGARIAN_ORDER)
    predictions = models.JSONField()
    """One for every item of the split, by the item's name."""
    file = models.TextField()
    column = models.TextField(blank=True)
    kept_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    """None for a command."""
    kept_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["name", "split"]
        constraints = [
            models.UniqueConstraint(fields=["release", "split", "name"], name="one_system")
        ]

    def __str__(self) -> str:
        return f"{self.name} ({self.release}, {self.split})"
