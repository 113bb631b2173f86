"""A socket's whole path must fit in about 100 bytes, so a deep folder is reached by a link."""

import hashlib
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

LONGEST_SOCKET_PARENT = 70
LINKS_FOLDER = Path("/tmp")  # TMPDIR may be as deep as the data folder


@contextmanager
def short_path_to(folder: Path) -> Iterator[Path]:
    # libpq would read a comma as the end of one host and the start of another.
    if len(bytes(folder)) <= LONGEST_SOCKET_PARENT and "," not in str(folder):
        yield folder
        return
    with tempfile.TemporaryDirectory(prefix=_prefix(folder), dir=LINKS_FOLDER) as temporary:
        link = Path(temporary, "private")
        link.symlink_to(folder)
        yield link


def remove_short_paths_to(folder: Path) -> None:
    """Delete the links that killed commands left. Call this only when no command is running."""
    for leftover in LINKS_FOLDER.glob(f"{_prefix(folder)}*"):
        shutil.rmtree(leftover, ignore_errors=True)


def _prefix(folder: Path) -> str:
    return f"huwic-{hashlib.sha256(bytes(folder)).hexdigest()[:12]}-"
