"""The names and ranges of the options that commands, forms and the API take."""

from dataclasses import dataclass
from typing import Any, Literal

from huwic_base.errors import BadInput, TooLarge
from huwic_base.i18n import gettext as _


@dataclass(frozen=True)
class Range:
    """The values that a numeric option may take."""

    kind: type[int] | type[float]
    low: int
    high: int
    ends: Literal["[]", "(]", "()"] = "[]"
    """For fractions, as in interval notation: a round bracket leaves that end out."""

    def check(self, name: str, value: Any) -> None:
        number = isinstance(value, int | self.kind) and not isinstance(value, bool)
        if self.kind is int:
            fits = number and self.low <= value <= self.high
            message = _("{name} is {value}, but must be a whole number from {low:,} to {high:,}.")
        elif self.ends == "[]":
            fits = number and self.low <= value <= self.high
            message = _("{name} is {value}, but must be from {low} to {high}.")
        elif self.ends == "(]":
            fits = number and self.low < value <= self.high
            message = _("{name} is {value}, but must be above {low} and at most {high}.")
        else:
            fits = number and self.low < value < self.high
            message = _("{name} is {value}, but must be above {low} and below {high}.")
        if not fits:
            text = message.format(name=option_name(name), value=value, low=self.low, high=self.high)
            raise BadInput(text, field=name)


PERCENT = Range(int, 0, 100)
# The largest whole number that a JavaScript client reads from JSON unchanged.
SEED = Range(int, 0, 2**53 - 1)


def check_length(name: str, text: str, limit: int) -> None:
    """A line break counts once, although browsers send it as two characters."""
    if (length := len(text) - text.count("\r\n")) > limit:
        message = _("“{name}” has {length:,} characters, but can have {limit:,} at most.")
        raise TooLarge(message.format(name=name, length=length, limit=limit), field=name)


def option_name(parameter: str) -> str:
    """A parameter as users write it: min-adj-freq."""
    return parameter.replace("_", "-")


def given(**options: Any) -> dict[str, Any]:
    """The options that are not None. The others take their defaults where those are defined."""
    return {name: value for name, value in options.items() if value is not None}
