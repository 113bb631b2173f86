"""Undoing a revision, together with the ranking that a merged run gave the adjective."""

import zlib
from collections.abc import Container
from typing import Any

import msgspec

from huwic_base.accounts.models import User
from induction.core.review.appraisals import Appraisal
from induction.core.review.values import Value
from induction.review.models import Adjective, Revision
from induction.review.services.entries import Draft, revise
from induction.runs.models import Run


class Ranking(Value, frozen=True):
    """What runs have given an adjective besides its senses."""

    run_id: int | None
    appraisal: Appraisal
    promise: float

    @classmethod
    def of(cls, row: Adjective) -> "Ranking":
        return cls(row.run_id, row.appraisal, row.promise)

    def displaced_by(self, appraisal: Appraisal) -> dict[str, Any]:
        """The value for `Revision.displaced`: this ranking, and a checksum of its successor."""
        return {"ranking": msgspec.to_builtins(self), "by": _checksum(appraisal)}


def existing_runs() -> set[int]:
    return set(Run.objects.values_list("pk", flat=True))


def revert_revision(
    row: Adjective, step: Revision, user: User | None, runs: Container[int]
) -> Draft:
    """Reverts a step on a locked row. `runs` are the ids of the runs that still exist.

    The earlier ranking returns too, unless a later merge has changed the appraisal.
    """
    entry, displaced = step.change.revert(row.entry), None
    if step.displaced and step.displaced["by"] == _checksum(row.appraisal):
        earlier = msgspec.convert(step.displaced["ranking"], Ranking)
        displaced = Ranking.of(row).displaced_by(earlier.appraisal)
        row.run_id = earlier.run_id if earlier.run_id in runs else None
        row.promise = earlier.promise
        row.set_appraisal(earlier.appraisal)
    return revise(row, entry, user, undoes=step.version, displaced=displaced)


def _checksum(appraisal: Appraisal) -> int:
    return zlib.crc32(msgspec.json.encode(appraisal))
