"""One format of a release, as the folder that is handed out."""

import hashlib
import json
import shutil
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import IO, Any

from annotation.core.formats.records import Contents, Record
from annotation.core.formats.registry import FORMATS
from annotation.core.pairs.datasheet import markdown
from annotation.core.releases.frozen import Frozen
from huwic_base.i18n import gettext as _
from huwic_base.progress import SILENT, Progress

_STRIDE = 500


def write_package(
    frozen: Frozen,
    datasheet: Mapping[str, Any],
    format_name: str,
    folder: Path,
    progress: Progress = SILENT,
) -> dict[str, str]:
    """The data, its datasheet and their checksums. Gives the SHA-256 of each file."""

    def read(split: str) -> Iterator[Record]:
        for record in frozen.records(split):
            yield record
            if record.idx % _STRIDE == _STRIDE - 1:
                progress.advance(_STRIDE)

    form = FORMATS[format_name]
    progress.stage(_("Writing {format}").format(format=form.title), datasheet["items"])
    folder.mkdir(parents=True)
    withhold_test = datasheet["options"]["withhold_test"]
    form.write(Contents(datasheet["language"], datasheet["version"], withhold_test, read), folder)

    whole = {**datasheet, "format": format_name, "checksums": checksums_of(folder)}
    return seal(folder, whole, markdown(whole, form))


def seal(folder: Path, datasheet: Mapping[str, Any], readme: str) -> dict[str, str]:
    """Add the datasheet and the list of checksums. Gives the SHA-256 of each file."""
    as_json = json.dumps(datasheet, ensure_ascii=False, indent=2)
    (folder / "datasheet.json").write_text(as_json + "\n", "utf-8")
    (folder / "README.md").write_text(readme, "utf-8")
    checksums = checksums_of(folder, known=datasheet["checksums"])
    lines = "".join(f"{checksum}  {name}\n" for name, checksum in checksums.items())
    (folder / "SHA256SUMS").write_text(lines, "utf-8")
    return checksums_of(folder, known=checksums)


def write_zip(folder: Path, name: str, out: IO[bytes]) -> None:
    """The same folder gives the same bytes."""
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for path in sorted(folder.iterdir()):
            # A member that is opened by name is dated 1980.
            with path.open("rb") as file, archive.open(f"{name}/{path.name}", "w") as member:
                shutil.copyfileobj(file, member)


def checksums_of(folder: Path, known: Mapping[str, str] | None = None) -> dict[str, str]:
    checksums = dict(known or {})
    for path in sorted(folder.iterdir()):
        if path.name not in checksums:
            with path.open("rb") as file:
                checksums[path.name] = hashlib.file_digest(file, "sha256").hexdigest()
    return checksums
