"""Each person's own order of a campaign's items."""

import random
from math import gcd
from typing import NamedTuple


class Order(NamedTuple):
    """An order of items, in which step k leads to the ordinal (k * stride + offset) mod size.

    Ordinals are shuffled already, so this is as good as a shuffle for each person, and a database
    can follow it without storing it. Any `size` steps in a row visit every ordinal once.
    """

    stride: int
    offset: int


def personal_order(*, seed: int, person: int, size: int, in_runs: bool = False) -> Order:
    """A person's order of `size` items. `in_runs` keeps neighbouring ordinals together.

    >>> stride, offset = personal_order(seed=1, person=2, size=6)
    >>> sorted((step * stride + offset) % 6 for step in range(6))
    [0, 1, 2, 3, 4, 5]
    """
    generator = random.Random(f"order {seed} {person}")
    stride = generator.choice((1, size - 1)) if in_runs else generator.randrange(size) + 1
    while gcd(stride, size) != 1:
        stride += 1
    return Order(stride, generator.randrange(size))
