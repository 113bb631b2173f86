from enum import StrEnum


class Queue(StrEnum):
    """Each has its own workers, so that an import never delays an export."""

    SHORT = "short"
    LONG = "long"
