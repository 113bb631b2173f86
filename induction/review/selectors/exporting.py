"""An inventory as a file."""

from collections.abc import Mapping
from itertools import groupby
from operator import attrgetter

import msgspec
from django.db.models import Count, F, Sum
from django.http import FileResponse, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from huwic_base.errors import NotFound, TooLarge
from induction.core.review.documents import VERSION, InventoryDocument
from induction.core.review.formats.registry import format_named
from induction.review.models import Export, Inventory, Revision

EXPORTED_AT_ONCE = 1000
QUICK_ROWS = 10_000
"""Of words and edits. It is about a second's work."""


def is_quick_to_export(inventory: Inventory, suffix: str) -> bool:
    rows = inventory.adjectives.aggregate(words=Count("id"), edits=Sum("version", default=0))
    file_format = format_named(suffix)
    reads_edits = file_format.has_histories or file_format.has_appraisals
    return bool(rows["words"] + reads_edits * rows["edits"] <= QUICK_ROWS)


def export(inventory: Inventory, suffix: str) -> bytes:
    """The inventory in the format of this suffix, with adjectives in the order of arrival."""
    file_format = format_named(suffix)
    entries, appraisals, versions = [], {}, {}
    rows = inventory.adjectives.order_by("id")
    # Without the histories, a reader cannot tell which confidences are outdated.
    omits_outdated = file_format.has_appraisals and not file_format.has_histories
    if omits_outdated:
        rows = rows.prefetch_related("revisions")
    for row in rows.iterator(EXPORTED_AT_ONCE):
        entries.append(row.entry)
        versions[row.lemma] = row.version
        if file_format.has_appraisals and row.appraisal.method:
            appraisals[row.lemma] = row.current_appraisal if omits_outdated else row.appraisal
    histories = _histories(inventory, versions) if file_format.has_histories else {}
    vague_nouns = tuple(inventory.vague_nouns)
    document = InventoryDocument(
        VERSION,
        inventory.language,
        tuple(entries),
        vague_nouns,
        appraisals,
        histories,
        tuple(inventory.spelling_rulings),
        inventory.pos,
        tuple(inventory.corpora.order_by("name").values_list("name", flat=True)),
        inventory.vectors.name if inventory.vectors else "",
    )
    content = file_format.write(document)
    if len(content) > file_format.max_bytes:
        message = _(
            "This file would have over {limit} MB, and could not be imported again. "
            "Choose another format, or make a backup."
        )
        raise TooLarge(message.format(limit=file_format.max_bytes // 2**20))
    return content


def _histories(inventory: Inventory, versions: Mapping[str, int]) -> dict[str, msgspec.Raw]:
    """Each adjective's steps up to the version that was read, since people may be editing."""
    revisions = (
        Revision.objects.filter(adjective__inventory=inventory)
        .annotate(lemma=F("adjective__lemma"))
        .select_related("author")
        .order_by("adjective_id", "version")
        .iterator(EXPORTED_AT_ONCE)
    )
    read = (each for each in revisions if each.version <= versions.get(each.lemma, 0))
    return {
        lemma: msgspec.Raw(msgspec.json.encode([each.step for each in own]))
        for lemma, own in groupby(read, attrgetter("lemma"))
    }


def download(inventory: Inventory, suffix: str) -> HttpResponse:
    """The inventory as a file, for the page and the API alike."""
    content, media_type = export(inventory, suffix), format_named(suffix).media_type
    disposition = content_disposition_header(True, f"{inventory.name}.{suffix}")
    return HttpResponse(content, media_type, headers={"Content-Disposition": disposition})


def download_stored(inventory: Inventory, export_id: int) -> FileResponse:
    try:
        stored = inventory.exports.get(pk=export_id)
        file = stored.file.open("rb")
    except (Export.DoesNotExist, FileNotFoundError):
        message = _("This file is no longer on the server. Export the inventory again.")
        raise NotFound(message) from None
    media_type = format_named(stored.suffix).media_type
    return FileResponse(file, as_attachment=True, filename=str(stored), content_type=media_type)
