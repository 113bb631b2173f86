"""Reading edits from the plain data of requests and stored revisions."""

from collections.abc import Mapping
from typing import Any

import msgspec

from huwic_base.errors import BadInput
from huwic_base.i18n import gettext as _
from induction.core.review.edits import decisions, notes, shaping, suggestions
from induction.core.review.values import explain_error

AnyEdit = (
    decisions.Accept
    | decisions.Reject
    | decisions.Reopen
    | decisions.AcceptOpen
    | decisions.AcceptAll
    | decisions.AcceptPassing
    | decisions.RejectFailing
    | decisions.FollowRules
    | decisions.RejectOpen
    | decisions.SetAsideOrKeep
    | shaping.DescribeSense
    | shaping.AddNouns
    | shaping.DropNouns
    | shaping.MoveNouns
    | shaping.SortNouns
    | shaping.SplitSense
    | shaping.MergeSenses
    | shaping.AddSense
    | suggestions.TakeSuggestion
    | notes.RecordCounterExample
    | notes.WithdrawCounterExample
    | notes.MarkSentence
    | notes.AddComment
)


def parse_edit(data: Mapping[str, Any]) -> AnyEdit:
    """The edit that the data's `action` names. Raises `BadInput` if the data does not fit it.

    >>> parse_edit({"action": "merge", "sense": 3, "to": "1"})
    MergeSenses(sense=3, to=1)
    """
    try:
        edit: AnyEdit = msgspec.convert(data, AnyEdit, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        message = _("This edit cannot be read: {cause}.")
        raise BadInput(message.format(cause=explain_error(error))) from None
    return edit
