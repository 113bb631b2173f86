"""What a user can say about a corpus's files, and the names to choose from."""

import codecs
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, fields
from functools import lru_cache
from typing import Self

from huwic_base.errors import BadInput
from huwic_base.i18n import gettext as _
from induction.core.corpus.languages import language_named
from induction.core.corpus.plain_text.pipelines import require_pipeline

FORMATS = {
    "conllu": "CoNLL-U",
    "conllup": "CoNLL-U Plus",
    "emtsv": "emtsv",
    "slash": "form/lemma/TAG",
    "vertical": "Vertical",
    "tei": "TEI",
}
TAGSETS = {
    "ud": "Universal Dependencies",
    "emmorph": "emMorph",
    "humor": "Humor",
    "msd": "MSD",
    "claws": "CLAWS, Susanne",
    "penn": "Penn Treebank",
}
_EMTSV_NAMES = {"form", "wsafter", "anas", "lemma", "xpos", "upos"}
_COLUMN_ALIASES = {
    "word": "form",
    "tag": "xpos",
    "xpostag": "xpos",
    "upostag": "upos",
    "pos": "xpos",
    "lempos": "lemma",
}


@lru_cache(maxsize=1 << 10)  # called for each of thousands of small files
def column_role(name: str) -> str:
    """The CoNLL-U name of a column, in lower case.

    >>> column_role("xpostag"), column_role("FORM")
    ('xpos', 'form')
    """
    name = name.strip().lower()
    return _COLUMN_ALIASES.get(name, name)


@dataclass(frozen=True)
class ReadingOptions:
    """How to read a corpus's files. What is left empty is recognised from each file."""

    language: str = "hu"
    format: str = ""
    tagset: str = ""
    encoding: str = ""
    """UTF-8 if empty, or what an XML file declares. A byte order mark outranks it."""
    columns: str = ""
    """The names of a tab-separated file's columns, in order: "form,lemma,-,tag"."""
    tagger: str = ""
    """For plain text: the name of an installed spaCy pipeline, or the folder of one."""

    def __post_init__(self) -> None:
        checked = {
            "language": language_named(self.language).code,
            "format": _choice(self.format, FORMATS, field="format"),
            "tagset": _choice(self.tagset, TAGSETS, field="tagset"),
            "encoding": codec_named(self.encoding),
            "columns": _columns(self.columns),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)
        if self.tagger and (self.format or self.tagset or self.columns):
            message = _("A tagger is for plain text, which has no format, tagset or columns.")
            raise BadInput(message, field="tagger")

    @classmethod
    def among(cls, values: Mapping[str, str]) -> Self:
        """The options that are among the values of a form or a request. No folder is a tagger."""
        if tagger := values.get("tagger"):
            require_pipeline(tagger)
        return cls(**{each.name: values[each.name] for each in fields(cls) if each.name in values})


def _choice(value: str, choices: Mapping[str, str], *, field: str) -> str:
    key = value.strip().lower().replace("-", "")
    if key and key not in choices:
        message = _("“{value}” is not known here. Choose from: {known}.")
        raise BadInput(message.format(value=value, known=", ".join(choices)), field=field)
    return key


def codec_named(encoding: str) -> str:
    """Python's name for an encoding, or "" for none. Raises `BadInput` for an unknown one."""
    if not encoding.strip():
        return ""
    try:
        "a".encode(encoding)  # unlike a look-up, this refuses codecs that are not for text
    except (LookupError, ValueError):
        message = _("“{encoding}” is not an encoding. Try utf-8, iso-8859-2 or windows-1250.")
        raise BadInput(message.format(encoding=encoding), field="encoding") from None
    return codecs.lookup(encoding).name


def _columns(columns: str) -> str:
    roles = [column_role(name) for name in re.findall(r"[^\s,;]+", columns)]
    if roles and not has_needed_columns(roles):
        message = _("Name the columns in order, with at least form, lemma and tag among them.")
        raise BadInput(message, field="columns")
    return ",".join(roles)


def names_columns(cells: Iterable[str]) -> bool:
    """Whether these are the cells of emtsv's first line."""
    return len(_EMTSV_NAMES.intersection(map(column_role, cells))) > 1


def has_needed_columns(roles: Collection[str]) -> bool:
    """Whether these columns include a form, a lemma and a tag."""
    return "form" in roles and "lemma" in roles and ("upos" in roles or "xpos" in roles)
