"""A frozen release of pairs, written in one of its formats."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from annotation.core.formats.records import TEST, ItemRecord, ReleaseContents
from annotation.core.formats.registry import FORMATS
from annotation.core.pairs.datasheet_findings import limitations, summary
from annotation.core.pairs.harness import harness_files
from annotation.core.releases.citation import citation_file
from annotation.core.releases.croissant import Columns, croissant_file
from annotation.core.releases.frozen import FrozenRelease
from huwic_base.i18n import gettext as _
from huwic_base.progress import SILENT, Progress


def write_data_files(
    frozen: FrozenRelease,
    datasheet: Mapping[str, Any],
    format_name: str,
    folder: Path,
    progress: Progress = SILENT,
) -> None:
    """Write the release's items into an empty folder, without what it withholds."""

    def read(split: str) -> Iterator[ItemRecord]:
        for record in progress.counting(frozen.records(split)):
            record.campaign = record.campaign or datasheet["campaign"]
            yield record

    form = FORMATS[format_name]
    progress.stage(_("Writing {format}").format(format=form.title), datasheet["items"])
    contents = ReleaseContents(
        datasheet["language"],
        datasheet["version"],
        datasheet["options"]["withhold_test"],
        datasheet["with_notes"],
        read,
    )
    form.write(contents, folder)


def metadata_files(datasheet: Mapping[str, Any]) -> dict[str, str]:
    """The text of each file that describes a package to other programs, by its name."""
    form, abstract = FORMATS[datasheet["format"]], summary(datasheet)
    tables: dict[str, Columns] = {}
    for split, file in form.files_with_items(datasheet["splits"]).items():
        is_withheld = split == TEST and datasheet["options"]["withhold_test"]
        absent = form.absent_if_withheld if is_withheld else ()
        tables[file] = {key: kind for key, kind in form.types.items() if key not in absent}
    return {
        **citation_file(datasheet, abstract),
        **croissant_file(datasheet, abstract, limitations(datasheet), tables),
        **harness_files(datasheet, form),
    }
