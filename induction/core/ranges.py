"""The values that a numeric setting may take."""

from dataclasses import dataclass
from typing import Any

from huwic_base.errors import BadInput
from huwic_base.i18n import gettext as _


@dataclass(frozen=True)
class Range:
    """Whole numbers may reach both ends; fractions never reach the low one."""

    kind: type[int] | type[float]
    low: float
    high: float
    reaches_high: bool = True

    def check(self, name: str, value: Any) -> None:
        number = isinstance(value, int | self.kind) and not isinstance(value, bool)
        if self.kind is int:
            fits = number and self.low <= value <= self.high
            message = _("{name} is {value}, but must be a whole number from {low:,} to {high:,}.")
        elif self.reaches_high:
            fits = number and self.low < value <= self.high
            message = _("{name} is {value}, but must be above {low} and at most {high}.")
        else:
            fits = number and self.low < value < self.high
            message = _("{name} is {value}, but must be above {low} and below {high}.")
        if not fits:
            text = message.format(name=option_name(name), value=value, low=self.low, high=self.high)
            raise BadInput(text, field=name)


def option_name(parameter: str) -> str:
    """A parameter as users write it: min-adj-freq."""
    return parameter.replace("_", "-")
