"""How large a set of vectors may be. The paper's is 10 GB, and its authors' largest 25 GB."""

import shutil
from pathlib import Path

from huwic_base.errors import BadFile, TooLarge
from huwic_base.i18n import gettext as _

MAX_DIMENSIONS = 10_000
MAX_GIGABYTES = 40
NEAREST_AMONG = 200_000
"""Pages look for nearest words among the first so many. Rarer ones are mostly misspellings."""


def check_size(name: str, words: int, dimensions: int, folder: Path) -> None:
    """Raises `TooLarge` if so many vectors would pass the limit, or not fit in `folder`."""
    if not 1 <= dimensions <= MAX_DIMENSIONS:
        cause = _("It declares {dimensions:,} dimensions; vectors have from 1 to {most:,}.")
        raise BadFile(name, cause.format(dimensions=dimensions, most=MAX_DIMENSIONS))
    needed = words * dimensions * 4 / 1e9
    existing = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    free = shutil.disk_usage(existing).free / 1e9
    if needed > MAX_GIGABYTES:
        obstacle = _("The limit is {limit} GB.").format(limit=MAX_GIGABYTES)
    elif needed > free:
        obstacle = _("The data folder has {free:,.1f} GB free.").format(free=free)
    else:
        return
    message = _(
        "{name}: {words:,} words of {dimensions} dimensions would take {needed:,.1f} GB. "
        "{obstacle} Keep only the more frequent words."
    )
    raise TooLarge(
        message.format(
            name=name, words=words, dimensions=dimensions, needed=needed, obstacle=obstacle
        )
    )
