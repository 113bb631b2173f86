"""The text format of the paper's authors, which holds only the accepted senses."""

from collections import defaultdict

import msgspec

from huwic_base.errors import BadFile
from huwic_base.i18n import gettext_noop
from induction.core.classes.candidates import CandidateSense
from induction.core.review.documents import VERSION, InventoryDocument
from induction.core.review.entries import Entry, Sense, SenseState
from induction.core.review.formats.base import InventoryFile, InventoryFormat
from induction.core.review.values import explain_error
from induction.core.runs.clique_files import read_cliques, write_cliques


def _read(file: InventoryFile) -> InventoryDocument:
    senses: dict[str, list[Sense]] = defaultdict(list)
    for listed in read_cliques(file.table.text, file.name):
        own = senses[listed.candidate.adjective]
        fields = {
            "id": len(own) + 1,
            "members": listed.candidate.members,
            "nouns": listed.candidate.nouns,
            "dropped": listed.rejected_nouns,
            "state": SenseState.REJECTED if listed.rejected else SenseState.OPEN,
            "reason": "#" if listed.rejected else "",
            "origin": file.name,
        }
        try:
            own.append(msgspec.convert(fields, Sense))
        except msgspec.ValidationError as error:
            raise BadFile(file.name, f"{explain_error(error)}.", line=listed.line) from None
    entries = tuple(Entry(adjective, tuple(own)) for adjective, own in senses.items())
    return InventoryDocument(VERSION, "", entries)


def _write(document: InventoryDocument) -> bytes:
    accepted = (
        CandidateSense(entry.adjective, sense.words, sense.nouns)
        for entry in document.adjectives
        if not entry.is_set_aside
        for sense in entry.accepted
    )
    return "".join(write_cliques(accepted)).encode()


TXT = InventoryFormat(
    suffix="txt",
    media_type="text/plain; charset=utf-8",
    title=gettext_noop("Cliques"),
    description=gettext_noop("The accepted senses, in the text format of the paper's authors."),
    recognises=lambda file: True,
    read=_read,
    write=_write,
)
