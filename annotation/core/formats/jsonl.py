"""Our own JSON Lines: SuperGLUE's keys and all else that is known of an item, in one file."""

from collections.abc import Iterator
from pathlib import Path

from annotation.core.campaigns.items import ItemDraft
from annotation.core.campaigns.sources import source_of
from annotation.core.formats import superglue
from annotation.core.formats.dataset_file import DatasetFile
from annotation.core.formats.dataset_format import DatasetFormat
from annotation.core.formats.json_reading import pairs_in_json
from annotation.core.formats.json_writing import JsonRow, write_lines
from annotation.core.formats.label_files import with_gold_labels
from annotation.core.formats.records import SPLITS, ItemRecord, ReleaseContents, UsageRecord
from induction.core.corpus.collocates import MODIFIES, Collocate

FULL_TYPES = {
    **superglue.FORMAT.types,
    **dict.fromkeys(("split", "noun1", "noun2", "presupposed"), "string"),
    "answers": dict.fromkeys(("annotator", "label", "note"), "string"),
    **dict.fromkeys(("resolution", "id", "source_id", "pos"), "string"),
    "hard": "bool",
    **dict.fromkeys(("sense1", "sense2", "source1", "source2", "address1", "address2"), "string"),
    **dict.fromkeys(("collocate1", "collocate2", "relation1", "relation2"), "string"),
    "campaign": "string",
}


def read_pairs(file: DatasetFile, gold: DatasetFile | None) -> Iterator[ItemDraft] | None:
    """The pairs of any JSON file, since the keys of all the JSON formats overlap. Else None."""
    return with_gold_labels(pairs_in_json(file), gold) if file.is_json else None


def _write(contents: ReleaseContents, folder: Path) -> None:
    rows = (full_row(record, contents.version) for record in contents.of(*SPLITS))
    write_lines(folder / "items.jsonl", rows)


def full_row(record: ItemRecord, version: int) -> JsonRow:
    """An item under the keys of `FULL_TYPES`. `version` is the release's number."""
    first, second = record.usages
    one, other = (_collocate_of(usage) for usage in record.usages)
    return {
        **superglue.row_of(record, version),
        "split": record.split,
        "noun1": one.lemma if one.relation == MODIFIES else "",
        "noun2": other.lemma if other.relation == MODIFIES else "",
        "presupposed": record.presupposed,
        "answers": record.answers,
        "resolution": record.resolution,
        "id": record.id,
        "source_id": record.source_id,
        "pos": record.pos,
        "hard": record.hard,
        "sense1": first.sense,
        "sense2": second.sense,
        "source1": source_of(first.corpus, first.source),
        "source2": source_of(second.corpus, second.source),
        "address1": first.document and f"{first.document}#{first.sentence_number}",
        "address2": second.document and f"{second.document}#{second.sentence_number}",
        "collocate1": one.lemma,
        "collocate2": other.lemma,
        "relation1": one.relation,
        "relation2": other.relation,
        "campaign": record.campaign,
    }


def _collocate_of(usage: UsageRecord) -> Collocate:
    return Collocate.parse(usage.noun) if usage.noun else Collocate("", "")


FORMAT = DatasetFormat(
    "JSON Lines",
    _write,
    f"{superglue.TRUE_AND_FALSE} It is null where withheld.",
    data_files=dict.fromkeys(SPLITS, "items.jsonl"),
    types=FULL_TYPES,
    has_presupposed=True,
    has_notes=True,
)
