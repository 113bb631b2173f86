"""Errors whose message is written for the user. They are shown without a traceback."""

from collections.abc import Sequence
from http import HTTPStatus

from huwic_base.i18n import gettext as _


class HuwicError(Exception):
    """Says what went wrong and, where there is one, the next step."""

    status = HTTPStatus.BAD_REQUEST
    headers: tuple[tuple[str, str], ...] = ()


class BadInput(HuwicError):
    """A value that cannot be used. `field` lets a form show the message beside its input."""

    def __init__(self, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


class BadFile(BadInput):
    """A file that cannot be read: "adj.vec, line 12: 299 numbers, expected 300."."""

    def __init__(self, file: str, cause: str, *, line: int | None = None) -> None:
        place = file if line is None else _("{file}, line {line}").format(file=file, line=line)
        super().__init__(f"{place}: {cause}")
        self.file, self.cause, self.line = file, cause, line


class UnopenableFile(BadFile):
    """A file that is damaged or of the wrong kind, so that no way of reading it would help."""


class TooLarge(BadInput):
    """Input or work past a stated limit."""


class NotFound(HuwicError):
    """The thing does not exist, or this person may not know that it does."""

    status = HTTPStatus.NOT_FOUND


class Refused(HuwicError):
    """A well-formed request that the present state does not allow."""

    status = HTTPStatus.CONFLICT


class DiskFull(HuwicError):
    """A disk is full, or the data folder's has only its reserve left."""

    status = HTTPStatus.INSUFFICIENT_STORAGE

    def __str__(self) -> str:
        return _("No space left on device. Free some disk space on the server, and try again.")


class Busy(HuwicError):
    """Other work holds what the request needs. Nothing was changed, and it may be sent again."""

    status = HTTPStatus.SERVICE_UNAVAILABLE
    headers = (("Retry-After", "2"),)

    def __init__(self) -> None:
        super().__init__(
            _("Other work is changing this just now, so nothing was saved. Try again in a moment.")
        )


class Cancelled(HuwicError):
    """Raised inside long work, by its `Progress`, when the work is no longer wanted."""


def first_few(names: Sequence[str], limit: int) -> str:
    """Names for a message, which says if there are more.

    >>> first_few(["kés", "tőr", "kard"], 2)
    'kés, tőr, …'
    """
    return ", ".join([*names[:limit], "…"] if len(names) > limit else names)
