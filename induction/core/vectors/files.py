"""Opening a user's file, compressed or not."""

import bz2
import gzip
import lzma
from pathlib import Path
from typing import IO, Any


def open_bytes(path: Path) -> IO[bytes]:
    openers: dict[str, Any] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
    stream: IO[bytes] = openers.get(path.suffix, open)(path, "rb")
    return stream
