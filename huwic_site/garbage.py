"""Python's garbage collector, tuned for every process of the program."""

import atexit
import gc


def tune_garbage_collector() -> None:
    """Imports and jobs make millions of small objects and few cycles.

    At the default threshold, collecting takes a third of their time. At exit it is skipped.
    """
    gc.set_threshold(50_000, 100)
    atexit.register(gc.freeze)
