from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from huwic_base.models import HUNGARIAN_ORDER, Named, Stored
from induction.core.classes.candidates import CandidateSense
from induction.parts_of_speech import pos_field

if TYPE_CHECKING:
    from induction.core.classes.collocate_space import CollocateSpace
    from induction.core.runs.graph import Graph

GRAPH_FILE = "graph.npz"
MAX_DOWNLOAD_EDGES = 500_000
"""A larger graph would take too long, and too much memory, to write within a request."""


class Run(Named, Stored):
    """One method applied to one corpus. It never changes."""

    corpus = models.ForeignKey("induction.Corpus", models.PROTECT, related_name="runs")
    vectors = models.ForeignKey("induction.Vectors", models.PROTECT, null=True, related_name="runs")
    pos = pos_field()
    method = models.CharField(max_length=20)
    parameters = models.JSONField()
    """Every parameter that the method has, defaults included."""
    figures = models.JSONField()
    version = models.PositiveSmallIntegerField(default=2)
    """In version 1, `min_likeness` may be on another scale than that of today's spaces."""

    class Meta(Named.Meta):
        verbose_name = _("run")

    def get_absolute_url(self) -> str:
        return reverse("run-detail", args=[self.name])

    @property
    def graph_is_downloadable(self) -> bool:
        return bool(self.figures["edges"] <= MAX_DOWNLOAD_EDGES)

    def load_graph(self) -> "Graph":
        from induction.core.runs.graph import Graph

        return Graph.load(self.path / GRAPH_FILE)


class StoredSpace(Stored):
    """The `CollocateSpace` of a corpus and its vectors, kept by the first job that built it.

    Two jobs may keep the same one. A unique constraint would make the second wait for the first.
    """

    corpus = models.ForeignKey("induction.Corpus", models.CASCADE, related_name="+")
    vectors = models.ForeignKey("induction.Vectors", models.CASCADE, null=True, related_name="+")
    pos = pos_field()

    def __str__(self) -> str:
        return self.folder

    def load(self) -> "CollocateSpace":
        return _load_space(self.path)


@lru_cache(maxsize=4)  # A folder in the store never changes.
def _load_space(folder: Path) -> "CollocateSpace":
    from induction.core.classes.collocate_space import CollocateSpace

    return CollocateSpace.load(folder)


class Ambiguity(models.IntegerChoices):
    """How ambiguous a run found an adjective. Each level includes the ones before."""

    SINGLE = 1, _("One candidate")
    AMBIGUOUS = 2, _("Ambiguous")
    AFTER_RULES = 3, _("Passes the rules")


class Candidate(models.Model):
    run = models.ForeignKey(Run, models.CASCADE, related_name="candidates", db_index=False)
    position = models.PositiveIntegerField()
    adjective = models.TextField(db_collation=HUNGARIAN_ORDER)
    search_key = models.TextField()
    standing = models.PositiveSmallIntegerField(choices=Ambiguity)
    """Like the rank and confidence, it is the adjective's, and the same for all its candidates."""
    rank = models.PositiveIntegerField()
    confidence = models.FloatField()
    pair_percentages = models.BinaryField()
    """A byte for each of the adjective's candidates, since a hub has millions of pairs."""
    members = ArrayField(models.TextField())
    nouns = ArrayField(models.TextField())
    class_numbers = ArrayField(models.PositiveIntegerField())
    """The class of each noun, from 0."""

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint("run", "position", name="one_candidate_a_position")]

    def __str__(self) -> str:
        return f"{self.adjective} : {', '.join(self.members)}"

    @property
    def sense(self) -> CandidateSense:
        return CandidateSense(self.adjective, tuple(self.members), tuple(self.nouns))

    @property
    def pair_confidences(self) -> list[float]:
        """For each of the adjective's candidates, the confidence that this one differs from it."""
        return [percentage / 100 for percentage in bytes(self.pair_percentages)]

    @property
    def noun_classes(self) -> list[list[str]]:
        classes: list[list[str]] = [[] for _number in set(self.class_numbers)]
        for noun, number in zip(self.nouns, self.class_numbers, strict=True):
            classes[number].append(noun)
        return classes

    @property
    def passes_rules(self) -> bool:
        return self.standing == Ambiguity.AFTER_RULES


class Sweep(Named):
    """One method tried with a grid of parameters. It keeps figures, and no candidates."""

    corpus = models.ForeignKey("induction.Corpus", models.PROTECT, related_name="sweeps")
    vectors = models.ForeignKey(
        "induction.Vectors", models.PROTECT, null=True, related_name="sweeps"
    )
    pos = pos_field()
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
