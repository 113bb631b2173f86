"""A question to a language model, and what came of it. Each word list has a table of them."""

from functools import cached_property
from typing import Any

import msgspec
from django.db import models

from induction.core.suggestions.questions import Question
from induction.core.suggestions.replies import FaultKind, Suggestion

MAX_MODEL_LENGTH = 150


class StoredQuestion(models.Model):
    """A subclass adds `word`, a foreign key whose related name is `questions`."""

    word: Any
    word_id: int

    model = models.CharField(max_length=MAX_MODEL_LENGTH)
    key = models.CharField(max_length=32, db_index=True)
    content = models.TextField()
    """A `Question` as JSON. A JSON column would not keep the order of its collocates."""
    tokens = models.PositiveIntegerField()
    round = models.UUIDField(db_index=True)
    """The questions of a round were prepared together, and are shown and sent together."""
    suggested = models.JSONField(null=True)
    """A `Suggestion`, once there is one."""
    replied_at = models.DateTimeField(null=True)
    fault = models.CharField(max_length=20, blank=True)
    """The `FaultKind` of the latest try, if that failed."""
    fault_detail = models.TextField(blank=True)

    class Meta:
        abstract = True
        ordering = ["id"]
        constraints = [models.UniqueConstraint("word", "key", name="one_%(class)s")]

    def __str__(self) -> str:
        return self.key

    @cached_property
    def question(self) -> Question:
        return msgspec.json.decode(self.content, type=Question)

    @property
    def suggestion(self) -> Suggestion:
        return msgspec.convert(self.suggested, Suggestion)

    @property
    def fault_label(self) -> str:
        return FaultKind(self.fault).label
