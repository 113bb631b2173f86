"""Public corpora that can be fetched by name."""

import re
import shutil
import zlib
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from huwic_base.errors import BadFile, BadInput, HuwicError, TooLarge
from huwic_base.i18n import gettext as _
from huwic_base.progress import SILENT, Progress

MAX_BYTES = 1 << 30
"""The limit for the download, and again for what is unpacked from it."""
_TIMEOUT_SECONDS = 30


@dataclass(frozen=True)
class PublicCorpus:
    """A corpus in a public repository, with its licence and citation."""

    title: str
    repository: str
    commit: str
    files: str
    """Matches the wanted paths in the repository. Has the groups genre, split and name."""
    language: str
    licence: str
    citation: str


CATALOGUE = {
    "nerkor": PublicCorpus(
        title="NYTK-NerKor",
        repository="nytud/NYTK-NerKor",
        commit="7c9c5b5f1f",
        files=r"data/(?P<split>train|devel|test)/(?P<genre>\w[\w-]*)/(?P<name>\w[^/\\]*\.conllup)",
        language="hu",
        licence="CC BY-SA 4.0",
        citation="Eszter Simon and Noémi Vadász (2021). Introducing NYTK-NerKor, A Gold Standard "
        "Hungarian Named Entity Annotated Corpus. In Text, Speech, and Dialogue (TSD 2021), "
        "Lecture Notes in Computer Science 12848. Springer. doi:10.1007/978-3-030-83527-9_19. "
        "Data: https://github.com/nytud/NYTK-NerKor, commit 7c9c5b5f1f.",
    )
}


def public_corpus(key: str) -> PublicCorpus:
    """The catalogue's corpus of this key. Raises `BadInput` if there is none."""
    try:
        return CATALOGUE[key.strip().lower()]
    except KeyError:
        message = _("“{key}” is not a corpus that can be downloaded. Choose from: {known}.")
        raise BadInput(message.format(key=key, known=", ".join(CATALOGUE))) from None


def fetch(corpus: PublicCorpus, folder: Path, *, host: str, progress: Progress = SILENT) -> Path:
    """Downloads into `folder`, and gives the folder of corpus files, which are sorted by genre."""
    url = f"{host.rstrip('/')}/{corpus.repository}/archive/{corpus.commit}.zip"
    archive, files = folder / "download.zip", folder / "files"
    try:
        _download(url, archive, corpus.title, progress)
    except (OSError, HTTPException, ValueError) as error:
        message = _(
            "{url} could not be downloaded ({reason}). Try again, or fetch it on another "
            "machine and add its files as a corpus."
        )
        raise HuwicError(message.format(url=url, reason=getattr(error, "reason", error))) from None
    try:
        _unpack(archive, corpus, files, progress)
    except (BadZipFile, zlib.error):
        raise BadFile(url, _("the download is not a complete zip file. Try again.")) from None
    if not files.exists():
        raise BadFile(url, _("the download holds none of the corpus’s files."))
    archive.unlink()
    return files


def _download(url: str, target: Path, title: str, progress: Progress) -> None:
    from urllib.request import urlopen  # slow to import, and commands read the catalogue

    with urlopen(url, timeout=_TIMEOUT_SECONDS) as response, target.open("wb") as file:
        progress.stage(_("Downloading {title}").format(title=title), response.length)
        while chunk := response.read1(1 << 18):
            file.write(chunk)
            _check_size(file.tell())
            progress.advance(len(chunk))


def _unpack(archive: Path, corpus: PublicCorpus, folder: Path, progress: Progress) -> None:
    with ZipFile(archive) as packed:
        wanted = [
            (member, found)
            for member in packed.infolist()
            if (found := re.fullmatch(corpus.files, member.filename.partition("/")[2]))
        ]
        _check_size(sum(member.file_size for member, _found in wanted))
        progress.stage(_("Unpacking"), len(wanted))
        for member, found in wanted:
            target = folder / found["genre"] / found["split"] / found["name"]
            target.parent.mkdir(parents=True, exist_ok=True)
            with packed.open(member) as source, target.open("wb") as file:
                shutil.copyfileobj(source, file)
            progress.advance()


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        message = _("The download is over {limit} MB, far more than this corpus.")
        raise TooLarge(message.format(limit=MAX_BYTES >> 20))
