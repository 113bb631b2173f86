from functools import cached_property
from typing import TYPE_CHECKING

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from huwic_base.models import Named, Stored

if TYPE_CHECKING:
    from induction.core.corpus.index import CorpusIndex


class Corpus(Named, Stored):
    """A tagged text. Its tokens are in an index on disk, which never changes."""

    COUNTS = ("tokens", "sentences", "documents", "occurrences", "pair_types")
    FIGURES = ("name", "language", *COUNTS)

    language = models.CharField(max_length=8)
    licence = models.CharField(max_length=200, blank=True)
    citation = models.TextField(blank=True)
    tagger = models.TextField(blank=True, default="")
    """The name and version of the pipeline, if it was added as plain text."""
    tokens = models.PositiveBigIntegerField()
    sentences = models.PositiveBigIntegerField()
    documents = models.PositiveBigIntegerField()
    occurrences = models.PositiveBigIntegerField()
    pair_types = models.PositiveBigIntegerField()

    class Meta(Named.Meta):
        verbose_name = _("corpus")
        verbose_name_plural = _("corpora")

    def get_absolute_url(self) -> str:
        return reverse("corpus-detail", args=[self.name])

    @cached_property
    def index(self) -> "CorpusIndex":
        from induction.core.corpus.index import CorpusIndex

        return CorpusIndex(self.path)


class StoredRelations(Stored):
    """The relations of a corpus's nouns or verbs, kept by the first job that needed them.

    Two jobs may keep the same ones. A unique constraint would make the second wait for the first.
    """

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="relations")
    pos = models.CharField(max_length=10)

    def __str__(self) -> str:
        return self.folder
