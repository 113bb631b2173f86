"""The points of a sweep: every combination of some values of each parameter."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import Any

from huwic_base.errors import BadInput, TooLarge
from huwic_base.i18n import gettext as _
from huwic_base.options import option_name
from induction.core.runs.methods.registry import all_parameters
from induction.core.runs.parameters import Parameters

MAX_POINTS = 200

# No parameter of the built-in methods may be 0, so "0,7" can only be a decimal comma.
_DECIMAL_COMMA = re.compile(r"(?<![\d.])0,(?=\d)")


def grid_points(method: str, tokens: int, values: Mapping[str, Sequence[Any]]) -> list[Parameters]:
    """Every combination of the values, in ascending order, for a corpus of so many tokens.

    A parameter with no values keeps its default.

    >>> points = grid_points("dense", 10**6, {"cutoff": [0.8, 0.7], "min_adj_freq": [50]})
    >>> [(point.min_adj_freq, point.cutoff) for point in points]
    [(50, 0.7), (50, 0.8)]
    """
    for name, own in values.items():
        for value in own:  # before they are sorted, which takes numbers
            Parameters.for_corpus(method, tokens, **{name: value})
    axes = {name: sorted(set(own)) for name, own in values.items() if own}
    size = math.prod(map(len, axes.values()))
    if size < 2:
        raise BadInput(_("A sweep needs two or more values of some parameter, such as 0.6, 0.7."))
    if size > MAX_POINTS:
        message = _("These values make {size:,} combinations; a sweep takes up to {most}.")
        raise TooLarge(message.format(size=size, most=MAX_POINTS))
    return [
        Parameters.for_corpus(method, tokens, **dict(zip(axes, point, strict=True)))
        for point in product(*axes.values())
    ]


def parse_values(name: str, text: str) -> list[float]:
    """The numbers in a text that someone typed as the values of the named parameter.

    >>> parse_values("min_adj_freq", "20,50 100"), parse_values("cutoff", "0,65; 0.7")
    ([20, 50, 100], [0.65, 0.7])
    """
    kind = all_parameters()[name].range.kind
    try:
        return [kind(word) for word in re.findall(r"[^\s,;]+", _DECIMAL_COMMA.sub("0.", text))]
    except ValueError:
        if kind is int:
            message = _("{name} is “{text}”, but must be whole numbers, such as 20, 50, 100.")
        else:
            message = _("{name} is “{text}”, but must be numbers, such as 0.6, 0.7.")
        raise BadInput(message.format(name=option_name(name), text=text), field=name) from None


def parse_grid(axes: Iterable[str]) -> dict[str, list[float]]:
    """Each parameter's values, from the arguments of `huwic sweep`.

    >>> parse_grid(["min-adj-freq=20,50", "cutoff=0.6", "cutoff=0.7"])
    {'min_adj_freq': [20, 50], 'cutoff': [0.6, 0.7]}
    """
    grid: dict[str, list[float]] = {}
    known = all_parameters()
    for axis in axes:
        option, _equals, text = axis.partition("=")
        name = option.replace("-", "_")
        if name not in known or not text:
            message = _("“{text}” is not like cutoff=0.6,0.7. The parameters are: {known}.")
            raise BadInput(message.format(text=axis, known=", ".join(map(option_name, known))))
        grid.setdefault(name, []).extend(parse_values(name, text))
    return grid


def varied_parameters(points: Sequence[Mapping[str, Any]]) -> list[str]:
    """The names of the parameters that differ between points, by falling number of values."""
    sizes = {name: len({point[name] for point in points}) for name in points[0]}
    return sorted((name for name in sizes if sizes[name] > 1), key=lambda name: -sizes[name])
