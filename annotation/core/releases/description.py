"""What only an admin can tell of a dataset. Whatever they have not told stays empty."""

import re
from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct

from huwic_base.errors import BadInput
from huwic_base.i18n import gettext as _
from huwic_base.options import check_length

MAX_AUTHORS = 100
MAX_LINE_LENGTH = 300
MAX_TEXT_LENGTH = 5_000
EXPECTED = ("title", "authors", "licence", "citation", "intended_use", "period", "annotators")
"""The fields that a reviewer looks for. The others are optional."""
_PARAGRAPHS = ("citation", "intended_use", "period", "annotators")
_URL = re.compile(r"""https?://[^\s\\{}<>"^`|]+""")


class Description(Struct, frozen=True, omit_defaults=True):
    """A dataset in its makers' words."""

    title: str = ""
    authors: tuple[str, ...] = ()
    """A person as "Family, Given", and a group by its name."""
    licence: str = ""
    citation: str = ""
    intended_use: str = ""
    period: str = ""
    """When the texts were written."""
    annotators: str = ""
    """Their background."""
    year: str = ""
    url: str = ""
    contact: str = ""

    @property
    def missing(self) -> list[str]:
        """The names of the expected fields that are empty."""
        return [name for name in EXPECTED if not getattr(self, name)]


def description_in(datasheet: Mapping[str, Any]) -> Description:
    """The description as it was when the release was made."""
    return msgspec.convert(datasheet.get("description", {}), Description)


def title_of(datasheet: Mapping[str, Any]) -> str:
    """The dataset's title or, without one, its campaign's name."""
    return description_in(datasheet).title or str(datasheet["campaign"])


def cleaned(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Some fields of a `Description`, as they are stored. Raises `BadInput`.

    >>> cleaned({"title": " Two\\nlines", "authors": ["Kis, Anna", "", "Kis,  Anna"]})
    {'title': 'Two lines', 'authors': ['Kis, Anna']}
    """
    return {
        name: _authors(value) if name == "authors" else _text(name, value)
        for name, value in fields.items()
    }


def _authors(lines: list[str]) -> list[str]:
    authors = list(dict.fromkeys(filter(None, (_text("authors", line) for line in lines))))
    if len(authors) > MAX_AUTHORS:
        message = _("A dataset can have {limit} authors at most.")
        raise BadInput(message.format(limit=MAX_AUTHORS), field="authors")
    return authors


def _text(name: str, typed: str) -> str:
    has_lines = name in _PARAGRAPHS
    text = "\n".join(typed.strip().splitlines()) if has_lines else " ".join(typed.split())
    check_length(name, text, MAX_TEXT_LENGTH if has_lines else MAX_LINE_LENGTH)
    if text and name == "year" and not re.fullmatch("[0-9]{4}", text):
        raise BadInput(_("Write the year in four digits."), field=name)
    if text and name == "url" and not _URL.fullmatch(text):
        raise BadInput(_("Give a whole web address, beginning with https://."), field=name)
    return text
