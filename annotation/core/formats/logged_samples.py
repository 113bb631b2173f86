"""The lines that lm-evaluation-harness writes under `--log_samples`, for a release's tasks."""

from collections.abc import Mapping
from math import isnan, nan
from typing import Any

from annotation.core.formats.cells import UnreadableValue
from annotation.core.formats.labels import DIFFERENT, SAME
from huwic_base.i18n import gettext as _

_NAMING_KEYS = ("id", "idx", "version", "word")


def as_prediction_row(row: Mapping[str, Any]) -> Mapping[str, Any]:
    """A logged sample as its item's names and the likelier choice. Any other row stays as it is.

    The gold label and the harness's own verdict are not read. A tie goes to the first choice, as it
    does in the harness.

    >>> as_prediction_row({"doc": {"idx": 7, "label": 0}, "filtered_resps": [["-2.5"], ["-0.1"]]})
    {'idx': 7, 'prediction': 'same'}
    """
    if "filtered_resps" not in row or not isinstance(doc := row.get("doc"), dict):
        return row
    try:
        different, same = (float(likelihood) for likelihood, *_rest in row["filtered_resps"])
    except (TypeError, ValueError, OverflowError):
        different = same = nan
    if isnan(different) or isnan(same):
        cause = _("filtered_resps should have the log-likelihoods of “different” and of “same”")
        raise UnreadableValue(cause)
    names = {key: doc[key] for key in _NAMING_KEYS if key in doc}
    if not names.keys() & {"id", "idx"}:  # several processes log their samples in any order
        raise UnreadableValue(_("this sample’s doc has neither an id nor an idx"))
    return names | {"prediction": SAME if same > different else DIFFERENT}
