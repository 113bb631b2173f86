"""Tells a file's format, columns and tagset from its first lines."""

import re
from collections.abc import Mapping
from contextlib import suppress
from itertools import islice, zip_longest

from huwic_base.errors import BadFile
from huwic_base.i18n import gettext as _
from induction.core.corpus.formats import conll, slash
from induction.core.corpus.layout import CorpusLayout
from induction.core.corpus.opening import HEAD_BYTES
from induction.core.corpus.options import (
    FORMATS,
    ReadingOptions,
    column_role,
    has_needed_columns,
    names_columns,
)
from induction.core.corpus.tagsets import recognise_tagset

Columns = tuple[str, ...]

_SAMPLE_LINES = 150
_CONFIRMING_LINES = 12
_FIRST_SENTENCES_BYTES = 4096
_COMMENTS = re.compile(rb"(?:\s*#(?: |global|newdoc|newpar).*)*\s*")
_TEI = re.compile(rb"<(\w+:)?(TEI|teiCorpus)[\s>.]|</w>")
_EMAGYAR_COLUMNS = ("form", "wsafter", "anas", "lemma", "xpos", "upos", "feats")


def recognise(
    head: bytes, name: str, options: ReadingOptions, previous: CorpusLayout | None
) -> CorpusLayout | None:
    """A file's layout, from its first bytes; None if it has only comments. The tagset may be "".

    A TEI file's tagset is left to `tagset_of`, as its header may be longer than `head`.
    Most files are laid out as the `previous` one was, which a few lines confirm.
    """
    if (place := head.find(b"\0")) >= 0:
        raise BadFile(name, nul_byte_message(), line=head.count(b"\n", 0, place) + 1)
    start = _COMMENTS.match(head).end()  # type: ignore[union-attr]
    if start == len(head) < HEAD_BYTES:
        return None
    with suppress(BadFile):
        if previous and _layout(head, start, _CONFIRMING_LINES, name, options) == previous:
            return previous
    return _layout(head, start, _SAMPLE_LINES, name, options)


def _layout(
    head: bytes, start: int, sample: int, name: str, options: ReadingOptions
) -> CorpusLayout:
    """The layout of a sample of the lines after the opening comments, which end at `start`."""
    lines = [line.decode(errors="replace") for line in head[start:].split(b"\n", sample)[:sample]]
    # A spreadsheet pads comments and structure tags with tabs.
    rows = [line.rstrip("\r").split("\t") for line in lines if "\t" in line.rstrip("\r\t")]
    declared = conll.declared_columns(head[:start].decode(errors="replace"))
    format_ = options.format or _format(head, lines, rows, declared, options)
    if format_ is None:
        cause = _(
            "its format was not recognised. The formats are: {formats}. "
            "Columns are separated by tabs, and raw text has to be tagged first."
        )
        raise BadFile(name, cause.format(formats=", ".join(FORMATS.values())))
    if format_ == "slash":
        tokens = islice((token for line in lines for token in line.split()), sample)
        tagset = options.tagset or recognise_tagset(filter(None, map(slash.tag_of, tokens)))
        return CorpusLayout("slash", tagset or "")
    if format_ == "tei":
        return CorpusLayout("tei", options.tagset)

    declared = _header(rows) if format_ == "emtsv" else declared
    columns = _columns(format_, rows, declared, name, options)
    tags = {
        role: set(map(str.strip, set(cells)))
        for role, cells in zip(columns, zip_longest(*rows, fillvalue=""), strict=False)
        if role in ("upos", "xpos", "feats")
    }
    return CorpusLayout(
        format_,
        options.tagset or tagset_of(tags),
        columns,
        columns_declared=columns == declared,
        exact_spacing="wsafter" in columns or _records_spacing(head, start, format_),
        sentence_tags=format_ == "vertical" and bool(re.search(rb"<[sS][\s>]", head)),
        parsed=_is_parsed(columns, rows),
    )


def _is_parsed(columns: Columns, rows: list[list[str]]) -> bool:
    if not {"id", "head", "deprel"}.issubset(columns):
        return False
    place = columns.index("head")
    return any(row[place].isdecimal() for row in rows if len(row) > place)


def _records_spacing(head: bytes, start: int, format_: str) -> bool:
    if format_ == "vertical":
        return b"<g/>" in head
    return b"# text" in head[: start + _FIRST_SENTENCES_BYTES] and b"SpaceAfter=" in head


def nul_byte_message() -> str:
    """What to tell a user whose file has a NUL byte."""
    return _("there is a NUL byte. The file is damaged, in UTF-16, or not text.")


def _format(
    head: bytes,
    lines: list[str],
    rows: list[list[str]],
    declared: Columns | None,
    options: ReadingOptions,
) -> str | None:
    if lines[0].lstrip().startswith("<") and _TEI.search(head):
        return "tei"
    if declared:
        return "conllu" if declared == conll.CONLLU_COLUMNS else "conllup"
    if _header(rows):
        return "emtsv"
    if rows and not options.columns and len(rows[0]) >= 8 and re.match(r"\d+(-\d+)?$", rows[0][0]):
        return "conllu"
    if slash.fits(lines):
        return "slash"
    return "vertical" if rows else None


def _header(rows: list[list[str]]) -> Columns | None:
    return tuple(map(column_role, rows[0])) if rows and names_columns(rows[0]) else None


def _columns(
    format_: str,
    rows: list[list[str]],
    declared: Columns | None,
    name: str,
    options: ReadingOptions,
) -> Columns:
    if options.columns:
        columns = tuple(options.columns.split(","))
    elif format_ == "vertical":
        columns = _vertical_columns(rows)
    elif declared:
        columns = declared
    elif format_ == "conllu":
        columns = conll.CONLLU_COLUMNS
    else:
        cause = _("{format} files name their columns on the first line, and this one does not.")
        raise BadFile(name, cause.format(format=FORMATS[format_]), line=1)
    if not has_needed_columns(columns):
        cause = _("its columns are {columns}, but a form, a lemma and a tag are needed.")
        raise BadFile(name, cause.format(columns=", ".join(columns)), line=1)
    return columns


def _vertical_columns(rows: list[list[str]]) -> Columns:
    if rows and len(rows[0]) >= 5 and re.fullmatch(r'"(\s|\\\w+)*"', rows[0][1]):
        if len(rows[0]) >= 10 and rows[0][7].isdecimal() and rows[0][9].isdecimal():
            return (*_EMAGYAR_COLUMNS, "id", "deprel", "head")
        return _EMAGYAR_COLUMNS if len(rows[0]) >= 7 else _EMAGYAR_COLUMNS[:5]
    if any(len(row) > 3 and re.match(r"[A-Z][A-Za-z]+=\w", row[3]) for row in rows):
        return ("form", "lemma", "xpos", "feats")
    return ("form", "lemma", "xpos")


def tagset_of(tags: Mapping[str, set[str]]) -> str:
    """The tagset of these tags by column, or "". UD is preferred if it has its features."""
    universal = recognise_tagset(tags.get("upos", ()))
    if universal == "ud" and any("=" in features for features in tags.get("feats", ())):
        return "ud"
    own = recognise_tagset(tags.get("xpos", ()))
    # Many tags of other tagsets begin like one of CLAWS's, so UD outranks it.
    return (universal if own in (None, "claws") and universal else own) or ""
