"""Rewrites the real corpus in the other formats, so that every reader is timed on real text."""

import gzip
import shutil
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

from induction.core.corpus.tagsets import analyse
from induction.core.languages import LANGUAGES

Sentence = list[list[str]]
"""Each word's form, lemma, UPOS and features."""

EMTSV_HEADER = "form\twsafter\tlemma\txpostag\tupostag\tfeats\tid\n"
_HUMOR = {"NOUN": "FN.NOM", "ADJ": "MN.ACC", "VERB": "IGE.e3", "PUNCT": "WPUNCT", "DET": "DET"}


def sentences_in(path: Path) -> Iterator[Sentence]:
    sentence: Sentence = []
    with gzip.open(path, "rt", encoding="utf-8") as file:
        for line in file:
            if len(cells := line.split("\t")) == 10:
                sentence.append([cells[1], cells[2], cells[3], cells[5]])
            elif sentence:
                yield sentence
                sentence = []


def _humor(upos: str, features: str) -> str:
    """Only as much of the tagset as gives the same counts."""
    is_target = analyse("ud", f"{upos} {features}").is_target(LANGUAGES["hu"])
    return "MN.NOM" if is_target else _HUMOR.get(upos, "HA")


def as_slash(sentences: Sequence[Sentence]) -> Iterator[str]:
    for words in sentences:
        items = (f"{form}/{lemma}/{_humor(*tag)}" for form, lemma, *tag in words)
        yield " ".join("_".join(item.split()) for item in items) + "\n"


def as_emtsv(sentences: Sequence[Sentence]) -> Iterator[str]:
    for words in sentences:
        for number, (form, lemma, upos, features) in enumerate(words, 1):
            yield f'{form}\t" "\t{lemma}\t_\t{upos}\t{features}\t{number}\n'
        yield "\n"


def as_tei(sentences: Sequence[Sentence]) -> Iterator[str]:
    """Laid out as the novels are in their source."""
    ids = count()
    yield '<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>\n'
    for start in range(0, len(sentences), 2):
        yield f'\t<p xml:id="p{start}">\n'
        for words in sentences[start : start + 2]:
            yield f'\t\t<s xml:id="s{next(ids)}">\n'
            for form, lemma, upos, features in words:
                attributes = f'lemma={quoteattr(lemma)} msd="{features}" pos="{upos}"'
                yield f'\t\t\t<w {attributes} xml:id="w{next(ids)}">{escape(form)}</w>\n'
            yield "\t\t</s>\n"
        yield "\t</p>\n"
    yield "</body></text></TEI>\n"


def write_formats(novels: Sequence[Path], folder: Path, repeat: int) -> None:
    """One file of slash lines and one of emtsv, each repeated, and a TEI file for each novel."""
    (folder / "tei").mkdir(parents=True)
    with (
        (folder / "slash.once").open("w", encoding="utf-8") as slash,
        (folder / "emtsv.once").open("w", encoding="utf-8") as emtsv,
    ):
        for novel in novels:
            sentences = list(sentences_in(novel))
            slash.writelines(as_slash(sentences))
            emtsv.writelines(as_emtsv(sentences))
            tei = folder / "tei" / f"{novel.name.partition('.')[0]}.xml"
            tei.write_text("".join(as_tei(sentences)), encoding="utf-8")
    join([folder / "slash.once"] * repeat, folder / "slash.txt")
    join([folder / "emtsv.once"] * repeat, folder / "emtsv.tsv", header=EMTSV_HEADER)


def join(files: Sequence[Path], target: Path, header: str = "") -> Path:
    """Gzipped files can be joined too."""
    with target.open("wb") as joined:
        joined.write(header.encode())
        for path in files:
            with path.open("rb") as file:
                shutil.copyfileobj(file, joined)
    return target


def write_small_files(novels: Sequence[Path], folder: Path, sentences_each: int = 50) -> Path:
    folder.mkdir()
    names = count()
    for novel in novels:
        sentences = gzip.decompress(novel.read_bytes()).split(b"\n\n")
        for start in range(0, len(sentences), sentences_each):
            text = b"\n\n".join(sentences[start : start + sentences_each])
            (folder / f"{next(names):06}.conllu").write_bytes(text + b"\n\n")
    return folder
