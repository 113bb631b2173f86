"""One format of a release, as the folder that is handed out."""

import hashlib
import json
import math
import shutil
import zipfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import IO, Any

import yaml


class _Dumper(yaml.SafeDumper):
    def represent_text(self, text: str) -> yaml.ScalarNode:
        """PyYAML would leave 1e3 bare, which is a number to readers of YAML 1.2."""
        is_plain = text[:1].isalpha() and "\n" not in text
        return self.represent_scalar("tag:yaml.org,2002:str", text, None if is_plain else '"')


_Dumper.add_representer(str, _Dumper.represent_text)


def seal(
    folder: Path,
    datasheet: Mapping[str, Any],
    documents: Callable[[Mapping[str, Any]], Mapping[str, str]],
) -> dict[str, str]:
    """Add the datasheet, the `documents` made of it and the checksums to a folder of data files.

    Gives the SHA-256 of each file.
    """
    sheet = {**datasheet, "checksums": checksums_of(folder)}
    for name, text in {"datasheet.json": as_json(sheet), **documents(sheet)}.items():
        (folder / name).write_text(text, "utf-8")
    checksums = checksums_of(folder, known=sheet["checksums"])
    lines = "".join(f"{checksum}  {name}\n" for name, checksum in checksums.items())
    (folder / "SHA256SUMS").write_text(lines, "utf-8")
    return checksums_of(folder, known=checksums)


def as_json(fields: Mapping[str, Any]) -> str:
    """The text of a JSON file for people to read."""
    return json.dumps(fields, ensure_ascii=False, indent=2) + "\n"


def as_yaml(fields: Mapping[str, Any]) -> str:
    """The text of a YAML file, with the keys in their order and no line folded."""
    return yaml.dump(fields, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=math.inf)


def write_zip(folder: Path, name: str, out: IO[bytes]) -> None:
    """Write the folder's files to `out`, under `name`. The same folder gives the same bytes."""
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for path in sorted(folder.iterdir()):
            # zipfile dates an entry that is opened by name 1980, whatever the file's time.
            with path.open("rb") as file, archive.open(f"{name}/{path.name}", "w") as entry:
                shutil.copyfileobj(file, entry)


def checksums_of(folder: Path, known: Mapping[str, str] | None = None) -> dict[str, str]:
    """The SHA-256 of each file of the folder. Those in `known` are not computed again."""
    checksums = dict(known or {})
    for path in sorted(folder.iterdir()):
        if path.name not in checksums:
            with path.open("rb") as file:
                checksums[path.name] = hashlib.file_digest(file, "sha256").hexdigest()
    return checksums
