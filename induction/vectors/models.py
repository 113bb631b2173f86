from functools import cached_property
from typing import TYPE_CHECKING

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from huwic_base.models import Named, Stored

if TYPE_CHECKING:
    from induction.core.vectors.store import VectorStore


class Vectors(Named, Stored):
    """Word vectors. They outlive the corpus that they were trained on."""

    words = models.PositiveIntegerField()
    dimensions = models.PositiveSmallIntegerField()
    source = models.TextField()
    """The name of the file, text or corpus that they came from."""
    training = models.JSONField(null=True)
    """The settings, if they were trained here."""
    warnings = models.JSONField(default=list)

    class Meta(Named.Meta):
        verbose_name = _("set of vectors")
        verbose_name_plural = _("sets of vectors")

    def get_absolute_url(self) -> str:
        return reverse("vectors-detail", args=[self.name])

    @cached_property
    def store(self) -> "VectorStore":
        from induction.core.vectors.store import VectorStore

        return VectorStore(self.path)
