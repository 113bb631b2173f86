"""DURel's judgments, as both importing and measuring agreement read them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from statistics import median

from annotation.core.formats.labels import DUREL_LABELS
from huwic_base.files.cells import BLANKS, identifier, keyword
from huwic_base.files.tables import Row, TableFile
from huwic_base.i18n import gettext as _

PAIR_COLUMNS = ("identifier1", "identifier2")


def find_pair_rows(table: TableFile, *columns: str) -> Iterator[Row] | None:
    """The rows that name two uses and have these further columns. DURel knows no quoting."""
    return table.find((*PAIR_COLUMNS, *columns), quoted=False)


def judgment_in(row: Row) -> int | None:
    """The judgment of a row, from 1 to 4, or None where the annotator gave none."""
    judgment = identifier(keyword(row["judgment"]))
    if judgment in DUREL_LABELS:
        return int(judgment)
    if judgment in BLANKS or judgment in ("0", "-"):
        return None
    cause = _("“{label}” is not a judgment on DURel’s scale, which runs from 0 to 4.")
    raise row.error(cause.format(label=row["judgment"]))


def annotator_medians(judgments: Iterable[tuple[str, int | None]]) -> dict[str, float | None]:
    """Each annotator's median, from the annotators and judgments of one pair.

    >>> annotator_medians([("p", 4), ("P", 3), ("p", None), ("q", None)])
    {'p': 3.5, 'q': None}
    """
    given: defaultdict[str, list[int]] = defaultdict(list)
    for annotator, judgment in judgments:
        given[keyword(identifier(annotator))] += [judgment] if judgment else []
    return {annotator: median(own) if own else None for annotator, own in given.items()}
