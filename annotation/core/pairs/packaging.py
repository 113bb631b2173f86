"""A frozen release of pairs, written in one of its formats."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from annotation.core.formats.records import ItemRecord, ReleaseContents
from annotation.core.formats.registry import FORMATS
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
