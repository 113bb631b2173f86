"""What every process of the program sets before it loads anything heavy."""

import atexit
import gc
import os


def tune_process() -> None:
    # Imports and jobs make millions of small objects and few cycles. At the default threshold,
    # collecting takes a third of their time. At exit it is skipped.
    gc.set_threshold(50_000, 100)
    atexit.register(gc.freeze)
    # Jobs run side by side, and multiply many small matrices. NumPy's further threads would spin
    # between these, and each product would wait for a core that another job has.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
