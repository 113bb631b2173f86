"""Tells a file's format, columns and tagset from its first lines."""

import re
from collections.abc import Mapping
from itertools import islice

from huwic_base.errors import BadFile
from huwic_base.i18n import gettext as _
from induction.core.corpus.formats import conll, slash
from induction.core.corpus.layout import Layout
from induction.core.corpus.options import FORMATS, Options, column_role, has_needed_columns
from induction.core.corpus.tagsets import recognise_tagset

HEAD_BYTES = 1 << 17
Columns = tuple[str, ...]

_SAMPLE_LINES = 150
_EMTSV_NAMES = {"form", "wsafter", "anas", "lemma", "xpos", "upos"}
_COMMENTS = re.compile(r"(?:\s*#(?: |global|newdoc|newpar).*)*\s*")
_TEI = re.compile(r"<(\w+:)?(TEI|teiCorpus)[\s>.]|</w>")
_EMAGYAR_COLUMNS = ("form", "wsafter", "anas", "lemma", "xpos", "upos", "feats")


def recognise(head: bytes, name: str, options: Options) -> Layout | None:
    """None for a file with nothing but comments. The tagset is empty if none fits.

    A TEI file's tagset is left to `tagset_of`, as its header may be longer than `head`.
    """
    _refuse_other_than_text(head, name)
    text = head.decode(errors="replace").lstrip("\ufeff")
    start = _COMMENTS.match(text).end()  # type: ignore[union-attr]
    if start == len(text) and len(head) < HEAD_BYTES:
        return None
    lines = text[start:].split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES]
    rows = [line.rstrip("\r").split("\t") for line in lines if "\t" in line]
    _refuse_spreadsheet(rows, name)
    declared = conll.declared_columns(text[:start])
    format_ = options.format or _format(text, lines, rows, declared, options)
    if format_ is None:
        cause = _(
            "its format was not recognised. The formats are: {formats}. "
            "Columns are separated by tabs, and raw text has to be tagged first."
        )
        raise BadFile(name, cause.format(formats=", ".join(FORMATS.values())))
    if format_ == "slash":
        tokens = islice((token for line in lines for token in line.split()), _SAMPLE_LINES)
        tagset = options.tagset or recognise_tagset(filter(None, map(slash.tag_of, tokens)))
        return Layout("slash", tagset or "")
    if format_ == "tei":
        return Layout("tei", options.tagset)

    declared = _header(rows) if format_ == "emtsv" else declared
    columns = _columns(format_, rows, declared, name, options)
    tags = {
        role: {row[place].strip() for row in rows if len(row) > place}
        for place, role in enumerate(columns)
        if role in ("upos", "xpos", "feats")
    }
    return Layout(
        format_,
        options.tagset or tagset_of(tags),
        columns,
        columns_declared=columns == declared,
        exact_spacing="wsafter" in columns
        or (
            "<g/>" in text if format_ == "vertical" else "# text" in text and "SpaceAfter=" in text
        ),
        sentence_tags=format_ == "vertical" and bool(re.search(r"<[sS][\s>]", text)),
    )


def _refuse_other_than_text(head: bytes, name: str) -> None:
    if head.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise BadFile(name, _("it is in UTF-16. Name utf-16 as the encoding, or save it as UTF-8."))
    if head[257:262] == b"ustar" or head.startswith((b"PK\x03\x04", b"7z\xbc\xaf", b"Rar!")):
        raise BadFile(name, _("this archive cannot be read as it is. Unpack it first."))
    if b"\r" in head and b"\n" not in head and b"<TEI" not in head:
        raise BadFile(name, _("its lines end in a bare CR. Save it with LF or CRLF line ends."))
    if (place := head.find(b"\0")) >= 0:
        raise BadFile(name, nul_byte(), line=head.count(b"\n", 0, place) + 1)


def nul_byte() -> str:
    return _("there is a NUL byte. The file is damaged, in UTF-16, or not text.")


def _format(
    text: str, lines: list[str], rows: list[list[str]], declared: Columns | None, options: Options
) -> str | None:
    if lines[0].lstrip().startswith("<") and _TEI.search(text):
        return "tei"
    if declared:
        return "conllu" if declared == conll.CONLLU_COLUMNS else "conllup"
    if _header(rows):
        return "emtsv"
    if rows and not options.columns and len(rows[0]) >= 8 and re.match(r"\d+(-\d+)?$", rows[0][0]):
        return "conllu"
    tokens = [token for line in lines[:5] for token in line.split()[:20]]
    if 2 * sum(slash.tag_of(token) is not None for token in tokens) > len(tokens):
        return "slash"
    return "vertical" if rows else None


def _header(rows: list[list[str]]) -> Columns | None:
    return tuple(map(column_role, rows[0])) if rows and _names_columns(rows[0]) else None


def _names_columns(cells: list[str]) -> bool:
    return len(_EMTSV_NAMES.intersection(column_role(cell.strip('"')) for cell in cells)) > 1


def _refuse_spreadsheet(rows: list[list[str]], name: str) -> None:
    """These would pass for vertical files, with the wrong columns."""
    if any(map(_names_columns, rows[1:5])) and not _names_columns(rows[0]):
        raise BadFile(
            name, _("something stands above the line of column names. Remove it."), line=1
        )
    if rows and _names_columns(rows[0]) and rows[0][0].startswith('"'):
        raise BadFile(name, _("its cells are in quotation marks. Save it without them."), line=1)


def _columns(
    format_: str, rows: list[list[str]], declared: Columns | None, name: str, options: Options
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
    if rows and len(rows[0]) >= 5 and re.fullmatch(r'"( |\\[nrt])*"', rows[0][1]):
        return _EMAGYAR_COLUMNS if len(rows[0]) >= 7 else _EMAGYAR_COLUMNS[:5]
    if any(len(row) > 3 and re.match(r"[A-Z][A-Za-z]+=\w", row[3]) for row in rows):
        return ("form", "lemma", "xpos", "feats")
    return ("form", "lemma", "xpos")


def tagset_of(tags: Mapping[str, set[str]]) -> str:
    """From the tags in each column. UD is preferred, unless it lacks its features."""
    universal = recognise_tagset(tags.get("upos", ()))
    if universal == "ud" and any("=" in features for features in tags.get("feats", ())):
        return "ud"
    own = recognise_tagset(tags.get("xpos", ()))
    # So many tags begin like one of CLAWS's that it is no rival to UD.
    return (universal if own in (None, "claws") and universal else own) or ""
