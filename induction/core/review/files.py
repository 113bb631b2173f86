"""Reading an inventory from whichever of its formats a file is in, and writing each."""

import io
import re
from collections import defaultdict
from collections.abc import Iterable
from enum import StrEnum

import msgspec

from huwic_base.errors import BadFile
from huwic_base.files.archives import is_zip
from huwic_base.files.sheets import write_csv, write_xlsx
from huwic_base.files.tables import TableFile
from induction.core.classes.candidates import CandidateSense
from induction.core.review import documents
from induction.core.review.documents import InventoryDocument
from induction.core.review.entries import Entry, Sense, SenseState, explain_error
from induction.core.review.spreadsheet_reading import SENSE_COLUMNS, read_spreadsheet
from induction.core.review.spreadsheet_writing import senses_sheet, sheets
from induction.core.runs.clique_files import read_cliques, write_cliques

_TABLE_SUFFIXES = (".csv", ".tsv")
_JSON_START = re.compile(r"\s*[{\[]")


class Format(StrEnum):
    CLIQUES = "txt"
    XLSX = "xlsx"
    CSV = "csv"
    JSON = "json"


MEDIA_TYPES: dict[str, str] = {
    Format.CLIQUES: "text/plain; charset=utf-8",
    Format.XLSX: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    Format.CSV: "text/csv; charset=utf-8",
    Format.JSON: "application/json; charset=utf-8",
}


def read_inventory(data: bytes, file: str) -> InventoryDocument:
    table = TableFile(data, file)
    if _JSON_START.match(table.text):
        return documents.read_json(table.text, file)
    if is_zip(data) or file.lower().endswith(_TABLE_SUFFIXES) or table.find(SENSE_COLUMNS):
        return read_spreadsheet(table)
    entries = _listed(table.text, file)
    return documents.validate_document(InventoryDocument(documents.VERSION, "", entries), file)


def write_inventory(document: InventoryDocument, file_format: Format) -> bytes:
    """The authors' format holds the accepted senses, CSV all senses, XLSX the notes too.

    Only JSON holds everything, with the history of the edits.
    """
    out = io.BytesIO()
    match file_format:
        case Format.CLIQUES:
            out.write("".join(write_cliques(_accepted(document.adjectives))).encode())
        case Format.XLSX:
            write_xlsx(sheets(document), out)
        case Format.CSV:
            write_csv(senses_sheet(document.adjectives), out)
        case Format.JSON:
            out.write(documents.write_json(document))
    return out.getvalue()


def _accepted(entries: Iterable[Entry]) -> Iterable[CandidateSense]:
    return (
        CandidateSense(entry.adjective, sense.near_synonyms, sense.nouns)
        for entry in entries
        if not entry.is_set_aside
        for sense in entry.accepted
    )


def _listed(text: str, file: str) -> tuple[Entry, ...]:
    senses: dict[str, list[Sense]] = defaultdict(list)
    for listed in read_cliques(text, file):
        own = senses[listed.candidate.adjective]
        fields = {
            "id": len(own) + 1,
            "members": listed.candidate.members,
            "nouns": listed.candidate.nouns,
            "dropped": listed.rejected_nouns,
            "state": SenseState.REJECTED if listed.rejected else SenseState.OPEN,
            "reason": "#" if listed.rejected else "",
            "origin": file,
        }
        try:
            own.append(msgspec.convert(fields, Sense))
        except msgspec.ValidationError as error:
            raise BadFile(file, f"{explain_error(error)}.", line=listed.line) from None
    return tuple(Entry(adjective, tuple(own)) for adjective, own in senses.items())
