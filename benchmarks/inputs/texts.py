"""The made-up language as files: a corpus in each format, plain text and vectors."""

import tarfile
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path

import polars as pl
from isal import igzip

from benchmarks.inputs.language import DIMENSIONS, Language

SMALL_FILE_SENTENCES = 50

_IS_FIRST, _IS_LAST, _UPOS = pl.col("id") == 1, pl.col("last"), pl.col("upos")
_IS_TARGET = (_UPOS == "ADJ") & pl.col("feats").str.starts_with("Case=Nom|Degree=Pos")
_HUMOR = {"NOUN": "FN.NOM", "ADJ": "MN.ACC", "VERB": "IGE.e3", "PUNCT": "WPUNCT", "DET": "DET"}


def _either(condition: pl.Expr, then: str, otherwise: str = "") -> pl.Expr:
    return pl.when(condition).then(pl.lit(then)).otherwise(pl.lit(otherwise))


_GAP = _either(_IS_LAST, "\n")
_SPACE = _either(_IS_LAST, "\n", " ")
_MISC = _either(_UPOS.shift(-1) == "PUNCT", "SpaceAfter=No", "_")
_TAG = (
    pl.when(_IS_TARGET).then(pl.lit("MN.NOM")).otherwise(_UPOS.replace_strict(_HUMOR, default="HA"))
)

CONLLU = pl.format(
    "{}\t{}\t{}\t{}\t_\t{}\t_\t_\t_\t{}\n{}", "id", "form", "lemma", "upos", "feats", _MISC, _GAP
)
EMTSV = pl.format('{}\t" "\t{}\t_\t{}\t{}\t{}\n{}', "form", "lemma", "upos", "feats", "id", _GAP)
EMTSV_HEADER = "form\twsafter\tlemma\txpostag\tupostag\tfeats\tid\n"
SLASH = pl.format("{}/{}/{}{}", "form", "lemma", _TAG, _SPACE)
VERTICAL = pl.format(
    "{}{}\t{}\t{}\n{}",
    _either(_IS_FIRST, "<s>\n"),
    "form",
    "lemma",
    _TAG,
    _either(_IS_LAST, "</s>\n"),
)
TEI = pl.format(
    '{}\t\t<w lemma="{}" msd="{}" pos="{}">{}</w>\n{}',
    *(_either(_IS_FIRST, "\t<s>\n"), "lemma", "feats", "upos", "form"),
    _either(_IS_LAST, "\t</s>\n"),
)
TEI_AROUND = (
    '<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body><p>\n{}</p></body></text></TEI>\n'
)
PLAIN = pl.col("form").str.to_lowercase() + _SPACE
PROSE = pl.col("form") + _either(_IS_LAST & (pl.col("sentence") % 4 == 0), "\n", " ")


def text_of(document: pl.DataFrame, token: pl.Expr) -> str:
    return str(document.select(token.str.join()).item())


def write_file(
    path: Path, documents: Iterable[pl.DataFrame], token: pl.Expr, header: str = ""
) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.write(header)
        file.writelines(text_of(document, token) for document in documents)
    return path


def write_conllu(folder: Path, documents: Iterable[pl.DataFrame]) -> Path:
    """A gzipped file for each document."""
    folder.mkdir()
    for number, document in enumerate(documents):
        packed = igzip.compress(text_of(document, CONLLU).encode())
        (folder / f"{number:04}.conllu.gz").write_bytes(packed)
    return folder


def write_tar(stem: Path, documents: Iterable[pl.DataFrame]) -> Path:
    """A gzipped archive, with a CoNLL-U file for each document."""
    path = stem.with_suffix(".tgz")
    with tarfile.open(path, "w:gz", compresslevel=1) as archive:
        for number, document in enumerate(documents):
            text, member = (
                text_of(document, CONLLU).encode(),
                tarfile.TarInfo(f"{number:04}.conllu"),
            )
            member.size = len(text)
            archive.addfile(member, BytesIO(text))
    return path


def write_tei(folder: Path, documents: Iterable[pl.DataFrame]) -> Path:
    folder.mkdir()
    for number, document in enumerate(documents):
        (folder / f"{number:04}.xml").write_text(TEI_AROUND.format(text_of(document, TEI)), "utf-8")
    return folder


def write_small_files(folder: Path, documents: Iterable[pl.DataFrame]) -> Path:
    folder.mkdir()
    for number, document in enumerate(documents):
        parts = document.select(CONLLU, part=pl.col("sentence") // SMALL_FILE_SENTENCES)
        for part, text in parts.group_by("part").agg(pl.all().str.join()).iter_rows():
            (folder / f"{number:04}-{part:03}.conllu").write_text(text, "utf-8")
    return folder


def write_vectors(path: Path, language: Language, words: int) -> Path:
    """In word2vec's binary format."""
    with path.open("wb") as file:
        file.write(f"{words} {DIMENSIONS}\n".encode())
        for names, matrix in language.vectors(words):
            entries = zip(names, matrix.astype("<f4"), strict=True)
            file.writelines(b"%s %s\n" % (name.encode(), row.tobytes()) for name, row in entries)
    return path
