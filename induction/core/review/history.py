"""An adjective's history as values, so that it can move to another installation."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta

from huwic_base.i18n import gettext as _
from induction.core.review.changes import Change
from induction.core.review.edits.parsing import AnyEdit
from induction.core.review.values import Id, Text, Value


class HistoryStep(Value, frozen=True, omit_defaults=True):
    """An edit, an undo or a merged run, as a file holds it. `undoes` counts steps from 1."""

    by: Text
    at: Annotated[datetime, Meta(tz=True)]
    change: Change
    edit: AnyEdit | None = None
    undoes: Id | None = None

    def __post_init__(self) -> None:
        if self.edit is None and self.undoes is None and not self.change.after.senses:
            raise ValueError(_("A step must be an edit, an undoing or the addition of senses"))
        if not 1970 <= self.at.year < datetime.max.year:
            raise ValueError(_("The time of a step is out of range"))
