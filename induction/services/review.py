"""Editing one adjective, and taking edits back."""

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _

from huwic_base.accounts.models import User
from huwic_base.errors import NotFound, Refused
from induction.core.review.edits.base import Edit
from induction.models import Adjective, Revision
from induction.selectors.review import undone_versions
from induction.services.entries import desk_of, revise, store


@transaction.atomic
def edit_adjective(
    *, adjective: Adjective, edit: Edit, user: User | None, seen_version: int | None = None
) -> Adjective:
    """The adjective after the edit.

    Others' edits since `seen_version` do no harm unless they changed a sense that this one relies
    on. Then it is refused, and its author can look again.
    """
    row = _locked(adjective)
    entry = edit.apply(row.entry, desk_of(row.inventory, user))
    if entry == row.entry:
        return row
    if seen_version is not None and seen_version < row.version:
        _refuse_if_overtaken(row, edit, seen_version)
    row.reviewer = user
    store(row.inventory, [row], [revise(row, entry, user, edit=msgspec.to_builtins(edit))])
    return row


@transaction.atomic
def undo(*, adjective: Adjective, version: int, user: User | None) -> Adjective:
    """Take back one step, by anyone, and keep those after it. Undoing an undo redoes."""
    row = _locked(adjective)
    step = row.revisions.filter(version=version).first()
    if step is None:
        raise NotFound(_("“{adjective}” has no step {step}.").format(adjective=row, step=version))
    if version not in undone_versions(list(row.revisions.defer("difference"))):
        store(
            row.inventory, [row], [revise(row, step.change.revert(row.entry), user, undoes=version)]
        )
    return row


def _locked(adjective: Adjective) -> Adjective:
    row = Adjective.objects.select_for_update().get(pk=adjective.pk)
    row.inventory = adjective.inventory
    return row


def _refuse_if_overtaken(row: Adjective, edit: Edit, seen_version: int) -> None:
    relied_on = edit.relies_on(row.entry)
    for step in row.revisions.filter(version__gt=seen_version).select_related("author"):
        if step.change.sense_ids & relied_on:
            raise Refused(_overtaken_by(step))


def _overtaken_by(step: Revision) -> str:
    message = _(
        "Your edit was not saved, because {who} changed this meanwhile ({what}). "
        "Look at it as it is now, and repeat the edit if it still applies."
    )
    return message.format(who=step.author or _("a command"), what=step)
