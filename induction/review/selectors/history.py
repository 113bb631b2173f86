"""An adjective's revisions, and which of them are undone."""

from collections.abc import Collection, Sequence
from itertools import groupby

from django.db.models import QuerySet

from huwic_base.accounts.models import User
from induction.core.review.history import HistoryStep
from induction.review.models import Adjective, Revision


def history(adjective: Adjective) -> QuerySet[Revision]:
    return adjective.revisions.select_related("author")


def undone_versions(steps: Sequence[Revision]) -> set[int]:
    """The versions that an undo, not itself undone, has reverted. `steps` are newest first."""
    undone: set[int] = set()
    for step in steps:
        if step.undoes is not None and step.version not in undone:
            undone.add(step.undoes)
    return undone


def undone_by_adjective(revisions: QuerySet[Revision]) -> dict[int, set[int]]:
    """`undone_versions` of many adjectives, by their ids."""
    undos = revisions.filter(undoes__isnull=False).defer("difference", "displaced")
    groups = groupby(undos.order_by("adjective_id", "-version"), lambda step: step.adjective_id)
    return {adjective: undone_versions(list(steps)) for adjective, steps in groups}


def with_edited_senses(ids: Collection[int]) -> set[int]:
    """Those of these adjectives in which an edit of a sense is not undone."""
    revisions = Revision.objects.filter(adjective__in=ids)
    undone = undone_by_adjective(revisions)
    edits = revisions.filter(edit__isnull=False, difference__after__senses__0__isnull=False)
    steps = edits.values_list("adjective", "version")
    return {adjective for adjective, version in steps if version not in undone.get(adjective, ())}


def undoing_versions(steps: Sequence[Revision]) -> set[int]:
    """The versions that took an edit back, as against those that made it, or made it again."""
    undoing: set[int] = set()
    for step in reversed(steps):
        if step.undoes is not None and step.undoes not in undoing:
            undoing.add(step.version)
    return undoing


def is_undone(adjective: Adjective, version: int) -> bool:
    return version in undone_versions(list(adjective.revisions.defer("difference", "displaced")))


def steps_of(adjective: Adjective) -> list[HistoryStep]:
    """Its history, in order. For many, prefetch `revisions__author`."""
    return [revision.step for revision in reversed(adjective.revisions.all())]


def last_undoable(steps: Sequence[Revision], user: User) -> Revision | None:
    """The user's latest edit that is not undone."""
    undone = undone_versions(steps)
    own = (step for step in steps if step.author_id == user.pk and step.edit is not None)
    return next((step for step in own if step.version not in undone), None)
