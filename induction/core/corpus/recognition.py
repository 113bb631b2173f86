"""Tells a file's format, columns and tagset from its first lines."""

import re
from dataclasses import replace
from itertools import islice

from huwic_base.errors import BadFile
from huwic_base.i18n import gettext as _
from induction.core.corpus.formats import conll, slash, tei
from induction.core.corpus.layout import Layout
from induction.core.corpus.options import FORMATS, Options, column_role, has_needed_columns
from induction.core.corpus.tagsets import recognise_tagset

HEAD_BYTES = 1 << 17
_SAMPLE_TOKENS = 200
_EMAGYAR_COLUMNS = ("form", "wsafter", "anas", "lemma", "xpos", "upos", "feats")


def recognise(head: bytes, name: str, options: Options) -> Layout | None:
    """None for a file with nothing but comments. The tagset is empty if none fits."""
    _refuse_other_than_text(head, name)
    text = head.decode(errors="replace").lstrip("\ufeff")
    lines = [
        line.rstrip("\r") for line in text.split("\n", 5 * _SAMPLE_TOKENS)[: 5 * _SAMPLE_TOKENS]
    ]
    lines = [line for line in lines if line.strip()]
    if all(line.startswith("# ") for line in lines) and len(head) < HEAD_BYTES:
        return None
    format_ = options.format or _format(text, lines, options)
    if format_ is None:
        cause = _(
            "its format was not recognised. The formats are: {formats}. "
            "Raw text has to be tagged first."
        )
        raise BadFile(name, cause.format(formats=", ".join(FORMATS.values())))
    if format_ == "slash":
        tokens = islice((token for line in lines for token in line.split()), _SAMPLE_TOKENS)
        tagset = options.tagset or recognise_tagset(filter(None, map(slash.tag_of, tokens)))
        return Layout("slash", tagset or "")
    if format_ == "tei":
        return Layout("tei", options.tagset, tei.COLUMNS)
    layout = _with_columns(format_, lines, name, options)
    return replace(
        with_tagset(layout, lines),
        exact_spacing="wsafter" in layout.columns
        or "<g/>" in text
        or ("SpaceAfter=No" in text and "# text" in text),
        sentence_tags=format_ == "vertical" and bool(re.search(r"<[sS][\s>]", text)),
    )


def _refuse_other_than_text(head: bytes, name: str) -> None:
    if head.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise BadFile(name, _("it is in UTF-16. Name utf-16 as the encoding, or save it as UTF-8."))
    if head[257:262] == b"ustar" or head.startswith((b"PK\x03\x04", b"7z\xbc\xaf", b"Rar!")):
        raise BadFile(name, _("this archive cannot be read as it is. Unpack it first."))
    if b"\r" in head and b"\n" not in head and b"<" not in head[:4]:
        raise BadFile(name, _("its lines end in a bare CR. Save it with LF or CRLF line ends."))
    if (place := head.find(b"\0")) >= 0:
        raise BadFile(name, nul_byte(), line=head.count(b"\n", 0, place) + 1)


def nul_byte() -> str:
    return _("there is a NUL byte. The file is damaged, in UTF-16, or not text.")


def _format(text: str, lines: list[str], options: Options) -> str | None:
    if text.lstrip().startswith("<") and re.search(r"<(\w+:)?(TEI|teiCorpus|w)[\s>.]", text):
        return "tei"
    if declared := _declared_columns(lines):
        return "conllu" if declared == conll.CONLLU_COLUMNS else "conllup"
    if _header(lines):
        return "emtsv"
    rows = _rows(lines)
    if rows and not options.columns and len(rows[0]) >= 8 and re.match(r"\d+(-\d+)?$", rows[0][0]):
        return "conllu"
    tokens = [token for line in lines[:5] for token in line.split()[:20]]
    if 2 * sum(slash.tag_of(token) is not None for token in tokens) > len(tokens):
        return "slash"
    if rows:
        return "vertical"
    return "conllu" if all(line.startswith("#") for line in lines) else None


def _rows(lines: list[str]) -> list[list[str]]:
    rows = (line.split("\t") for line in lines if "\t" in line and not line.startswith("# "))
    return list(islice(rows, _SAMPLE_TOKENS))


def _declared_columns(lines: list[str]) -> tuple[str, ...] | None:
    return next(filter(None, map(conll.declared_columns, lines[:20])), None)


def _header(lines: list[str]) -> tuple[str, ...] | None:
    rows = _rows(lines[:20])
    roles = tuple(map(column_role, rows[0])) if rows else ()
    return roles if "form" in roles and {"lemma", "anas", "wsafter"} & set(roles) else None


def _with_columns(format_: str, lines: list[str], name: str, options: Options) -> Layout:
    declared = _header(lines) if format_ == "emtsv" else _declared_columns(lines)
    if options.columns:
        columns = tuple(options.columns.split(","))
    elif format_ == "vertical":
        columns = _vertical_columns(_rows(lines))
    elif declared:
        columns = declared
    elif format_ == "conllu":
        columns = conll.CONLLU_COLUMNS
    else:
        cause = _("a {format} file names its columns on its first line, and this one does not.")
        raise BadFile(name, cause.format(format=FORMATS[format_]), line=1)
    if not has_needed_columns(columns):
        cause = _("its columns are {columns}, but a form, a lemma and a tag are needed.")
        raise BadFile(name, cause.format(columns=", ".join(columns)), line=1)
    return Layout(format_, options.tagset, columns, columns_declared=columns == declared)


def _vertical_columns(rows: list[list[str]]) -> tuple[str, ...]:
    if rows and len(rows[0]) >= 5 and re.fullmatch(r'"( |\\[nrt])*"', rows[0][1]):
        return _EMAGYAR_COLUMNS[: len(rows[0])] if len(rows[0]) >= 7 else _EMAGYAR_COLUMNS[:5]
    if any(len(row) > 3 and re.match(r"[A-Z][A-Za-z]+=\w", row[3]) for row in rows):
        return ("form", "lemma", "xpos", "feats")
    return ("form", "lemma", "xpos")


def with_tagset(layout: Layout, lines: list[str]) -> Layout:
    """Universal tags are preferred, unless they lack the features that the other tags have."""
    if layout.tagset:
        return layout
    rows = _rows(lines)

    def column(role: str) -> set[str]:
        if role not in layout.columns:
            return set()
        place = layout.columns.index(role)
        return {row[place].strip() for row in rows if len(row) > place} - {"", "_"}

    universal = recognise_tagset(column("upos"))
    if universal == "ud" and any("=" in features for features in column("feats")):
        return replace(layout, tagset="ud")
    own = recognise_tagset(column("xpos"))
    if universal == "ud" and own not in ("emmorph", "humor", "msd", "penn"):
        own = None
    if own is None or own == "ud":
        return replace(layout, tagset=universal or own or "")
    return replace(layout, tagset=own)
