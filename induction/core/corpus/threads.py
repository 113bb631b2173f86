"""Work on several cores, for functions that spend their time in NumPy or polars."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

_Given = TypeVar("_Given")
_Made = TypeVar("_Made")

_MAX_THREADS = 4


def map_in_threads(work: Callable[[_Given], _Made], inputs: Iterable[_Given]) -> Iterator[_Made]:
    """Like `map`. Unlike `Executor.map`, it takes only a few inputs ahead, which bounds memory.

    >>> list(map_in_threads(abs, range(-3, 3)))
    [3, 2, 1, 0, 1, 2]
    """
    threads = min(os.cpu_count() or 1, _MAX_THREADS)
    pool = ThreadPoolExecutor(threads)
    begun: deque[Future[_Made]] = deque()
    try:
        for given in inputs:
            begun.append(pool.submit(work, given))
            if len(begun) > 2 * threads:
                yield begun.popleft().result()
        for future in begun:
            yield future.result()
    finally:
        pool.shutdown(cancel_futures=True)  # so that a cancelled job does not work through them
