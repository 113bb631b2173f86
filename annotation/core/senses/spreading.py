"""Draws usages evenly over a word's classes of collocates, which reaches its rarer senses."""

import random
from collections.abc import Iterable, Iterator, Set


def spread_over(
    classes: Iterable[Iterable[int]], available: Set[int], rng: random.Random
) -> Iterator[int]:
    """The available tokens of the classes, each once: a random one of every class in turn.

    >>> tokens = spread_over([range(90), [98, 99]], set(range(99)), random.Random(0))
    >>> 98 in (next(tokens), next(tokens))
    True
    """
    left = set(available)
    pools = [rng.sample(tokens, len(tokens)) for tokens in map(sorted, classes)]
    rng.shuffle(pools)
    while pools := [pool for pool in pools if pool]:
        for pool in pools:
            while pool and pool[-1] not in left:
                pool.pop()
            if pool:
                left.remove(pool[-1])
                yield pool.pop()
