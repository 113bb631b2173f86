"""Levels of measurement."""

from enum import StrEnum


class Level(StrEnum):
    """Whether labels are mere names, or degrees of which neighbours nearly agree."""

    NOMINAL = "nominal"
    ORDINAL = "ordinal"
