"""Taking or discarding a proposal in a way that can be undone."""

from typing import Any, TypedDict

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.campaigns.services import locks
from annotation.core.senses.sense_table import DESCRIPTIONS
from annotation.senses.models import SampleSense, SampleWord, SenseProposal
from annotation.senses.services.proposals import discard, take
from annotation.senses.services.sense_lists import edit_sense, is_deletable, retire
from huwic_base.errors import Refused


class SettledProposal(TypedDict):
    """What `undo` needs, as JSON. Senses are given by their rows."""

    name: str
    proposal: dict[str, Any]
    sense_before: dict[str, Any] | None
    """The sense that the proposal had examples for, if it was no new one."""
    sense_after: dict[str, Any] | None
    """None if the proposal was discarded."""


@transaction.atomic
def settle(proposal: SenseProposal, *, is_taken: bool) -> SettledProposal | None:
    """Take it or discard it. Gives None if that cannot be undone."""
    locks.lock_campaign(proposal.word.campaign)
    row = SenseProposal.objects.filter(pk=proposal.pk).values().first()
    if row is None:
        raise Refused(_("This proposal has been taken or discarded meanwhile."))
    settled = SettledProposal(
        name=str(proposal),
        proposal=dict(row),
        sense_before=_row(proposal.sense_id),
        sense_after=None,
    )
    if not is_taken:
        discard(proposal)
        return settled
    sense = take(proposal)
    settled["sense_after"] = _row(sense.pk)
    return settled if proposal.sense_id or is_deletable(sense) else None


@transaction.atomic
def undo(word: SampleWord, settled: SettledProposal) -> None:
    """Propose it again, unless that would lose what someone has done with its sense since."""
    locks.lock_campaign(word.campaign)
    before, after = settled["sense_before"], settled["sense_after"]
    changed = _("“{name}” has been changed or put to use since, so this cannot be undone.")
    refusal = Refused(changed.format(name=settled["name"]))
    if after:
        if _row(after["id"]) != after:
            raise refusal
        sense = word.senses.get(pk=after["id"])
        if before:
            edit_sense(sense, examples=before["examples"])
        # Deleting a sense would also delete the examples that are proposed for it.
        elif is_deletable(sense) and not word.proposals.filter(sense=sense).exists():
            retire(sense)
        else:
            raise refusal
    elif before and not _row(before["id"]):
        raise refusal
    SenseProposal(**settled["proposal"]).save()


def _row(sense_id: int | None) -> dict[str, Any] | None:
    fields = ["id", "name", "retired", "merged_into_id", *DESCRIPTIONS]
    return SampleSense.objects.filter(pk=sense_id).values(*fields).first() if sense_id else None
