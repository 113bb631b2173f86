"""What a view says of itself, for the OpenAPI schema. Nothing here is used to serve a request.

A *shape* is the outline of some JSON:

- a serializer class, or a type that msgspec knows, such as `int | None` or a dataclass;
- `{"key": shape}`, an object; a key that ends in `?` may be absent;
- `[shape]`, a list, and `Page(shape)`, one page of a long list;
- `(shape, shape)`, an object with the keys of both;
- a sentence, which describes an object whose keys are not fixed.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

Shape = Any
Handler = TypeVar("Handler")


@dataclass(frozen=True)
class Page:
    row: Shape


@dataclass(frozen=True)
class File:
    media_type: str = "*/*"


@dataclass(frozen=True)
class Operation:
    summary: str
    takes: Shape = None
    """What `validated` reads: the query of a GET request, or else the body. A list is a choice."""
    gives: Shape = None
    status: int | None = None
    """By default 200, or 204 if it gives nothing."""
    query: Mapping[str, Shape] = field(default_factory=dict)
    """Optional parameters that the view reads without a serializer."""
    or_nothing: bool = False
    """It may answer 204 instead."""


def operation(summary: str, takes: Shape = None, **rest: Any) -> Callable[[Handler], Handler]:
    """Describe a method or, on a generic view, its list, whose rows are its `serializer_class`."""

    def describe(handler: Handler) -> Handler:
        handler.operation = Operation(summary, takes, **rest)  # type: ignore[attr-defined]
        return handler

    return describe
