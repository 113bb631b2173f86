"""A worker that stops for good after the first shard of any part but the first of an import."""

import os
import sys
from pathlib import Path
from threading import Event

from huwic_site.processes.child import main
from induction.core.corpus import building

write_shard = building.write_shard


def write_and_stall(block, folder):
    write_shard(block, folder)
    if block.segments[0].piece.start:
        Path(os.environ["STALLED"]).touch()
        Event().wait()


if __name__ == "__main__":
    building.write_shard = write_and_stall
    main(*sys.argv[1:])
