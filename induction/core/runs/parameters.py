"""A method with a value for each of its parameters."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

from huwic_base.errors import BadInput
from huwic_base.i18n import gettext as _
from huwic_base.options import given, option_name
from induction.core.runs.methods.registry import method_named


@dataclass(frozen=True, init=False)
class Parameters:
    """Takes a method's name and any of its parameters; the others get the method's defaults.

    Raises `BadInput` for an unknown method or parameter, and for a value out of its range.

    >>> parameters = Parameters("dense", cutoff=0.65)
    >>> parameters.cutoff, parameters.min_adj_freq
    (0.65, 200)
    """

    method: str
    items: tuple[tuple[str, Any], ...]

    def __init__(self, method: str = "dense", **values: Any) -> None:
        _check_names(method, values)
        own = method_named(method).parameters
        values = {each.name: each.default for each in own} | values
        for each in own:
            each.range.check(each.name, values[each.name])
        # The class is frozen, so its attributes cannot be assigned.
        vars(self).update(values, method=method, items=tuple(values.items()))

    if TYPE_CHECKING:  # Each parameter is an attribute.

        def __getattr__(self, name: str) -> Any: ...

    @classmethod
    def for_corpus(cls, method: str, tokens: int, /, **options: Any) -> Self:
        """The options that are not None, and the defaults for a corpus of so many tokens.

        >>> Parameters.for_corpus("sparse", 6_000_000, neighbours=5).min_context_freq
        5
        """
        values = {key.replace("-", "_"): value for key, value in given(**options).items()}
        _check_names(method, values)
        own = method_named(method).parameters
        scaled = {each.name: each.suggested(tokens) for each in own if each.suggested_by_default}
        return cls(method, **(scaled | values))

    def values(self) -> dict[str, Any]:
        """Each parameter's value by its name, in the method's order."""
        return dict(self.items)


def _check_names(method: str, names: Iterable[str]) -> None:
    known = [parameter.name for parameter in method_named(method).parameters]
    for name in names:
        if name not in known:
            message = _("The method “{method}” has no parameter {name}. It has: {known}.")
            options = ", ".join(map(option_name, known))
            text = message.format(method=method, name=option_name(name), known=options)
            raise BadInput(text, field=name)
