"""Python's collector of cycles, tuned for every process of the program."""

import atexit
import gc


def collect_rarely() -> None:
    """Imports and jobs make millions of small objects and few cycles.

    At the default threshold, collecting takes a third of their time. Ending needs none at all.
    """
    gc.set_threshold(50_000, 100)
    atexit.register(gc.freeze)
