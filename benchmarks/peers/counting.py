"""What a corpus import is compared with. Each peer only counts pairs, and stores nothing."""

import gzip
import tarfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from io import BytesIO, TextIOWrapper
from pathlib import Path
from typing import Any, TextIO

Pairs = Counter[tuple[str, str]]
OTHER, ADJECTIVE, NOUN = range(3)


def _open(path: str) -> TextIO:
    if path.endswith(".gz"):
        return gzip.open(path, "rt", encoding="utf-8")
    return Path(path).open(encoding="utf-8")


def _files(paths: Iterable[str]) -> Iterator[TextIO]:
    """Each file, or each member of an archive."""
    for path in paths:
        if path.endswith(".tgz"):
            with tarfile.open(path, "r:gz") as archive:
                for member in filter(None, map(archive.extractfile, archive)):
                    yield TextIOWrapper(BytesIO(member.read()), "utf-8")
        else:
            yield _open(path)


def _ud_class(upos: str | None, features: dict[str, str]) -> int:
    if upos != "ADJ":
        return NOUN if upos == "NOUN" else OTHER
    wanted = {"Case": "Nom", "Number": "Sing", "Degree": "Pos"}
    plain = features.keys().isdisjoint(("NumType", "PronType", "Number[psor]"))
    return int(plain and all(features.get(name, value) == value for name, value in wanted.items()))


class Classes(dict[Any, int]):
    """Tests each distinct tag once."""

    def __missing__(self, tag: Any) -> int:
        if isinstance(tag, tuple):
            cells = (cell.partition("=") for cell in (tag[1] or "").split("|"))
            found = _ud_class(tag[0], {name: value for name, _, value in cells})
        else:
            found = ADJECTIVE if tag == "MN.NOM" else NOUN if tag.startswith("FN.") else OTHER
        self[tag] = found
        return found


def conllu_package(paths: Iterable[str], words: Counter[str], pairs: Pairs) -> int:
    import conllu

    tokens = 0
    for path in paths:
        with _open(path) as file:
            for sentence in conllu.parse_incr(file):
                tokens += len(sentence)
                before = None
                for token in sentence:
                    kind = _ud_class(token["upos"], token["feats"] or {})
                    if kind:
                        words[lemma := token["lemma"].lower()] += 1
                        if kind == NOUN and before:
                            pairs[before, lemma] += 1
                    before = lemma if kind == ADJECTIVE else None
    return tokens


def table_loop(paths: Iterable[str], words: Counter[str], pairs: Pairs) -> int:
    """CoNLL-U, CoNLL-U Plus or emtsv, split no further than is needed."""
    tokens, classes = 0, Classes()
    for file in _files(paths):
        with file:
            header = file.readline().removeprefix("# global.columns =").lower().split()
            names = [name.removesuffix("tag") for name in header]
            if "lemma" not in names:
                names = ["id", "form", "lemma", "upos", "xpos", "feats"]
                file.seek(0)
            at_lemma, at_upos, at_feats = map(names.index, ("lemma", "upos", "feats"))
            before, splits = None, at_feats + 1
            for line in file:
                cells = line.split("\t", splits)
                if len(cells) == 1:
                    before = None
                    continue
                tokens += 1
                kind = classes[cells[at_upos], cells[at_feats]]
                if kind:
                    words[lemma := cells[at_lemma].lower()] += 1
                    if kind == NOUN and before:
                        pairs[before, lemma] += 1
                before = lemma if kind == ADJECTIVE else None
    return tokens


def slash_loop(paths: Iterable[str], words: Counter[str], pairs: Pairs) -> int:
    tokens, classes = 0, Classes()
    for path in paths:
        with _open(path) as file:
            for line in file:
                before, items = None, line.split()
                tokens += len(items)
                for item in items:
                    _form, lemma, tag = item.rsplit("/", 2)
                    kind = classes[tag]
                    if kind:
                        words[lemma := lemma.lower()] += 1
                        if kind == NOUN and before:
                            pairs[before, lemma] += 1
                    before = lemma if kind == ADJECTIVE else None
    return tokens


def iterparse(paths: Iterable[str], words: Counter[str], pairs: Pairs) -> int:
    from lxml import etree

    tokens, classes = 0, Classes()
    for path in paths:
        with Path(path).open("rb") as file:
            for _event, sentence in etree.iterparse(file, tag="{*}s"):
                before = None
                tokens += len(sentence)
                for word in sentence:
                    kind = classes[word.get("pos"), word.get("msd")]
                    if kind:
                        words[lemma := word.get("lemma").lower()] += 1
                        if kind == NOUN and before:
                            pairs[before, lemma] += 1
                    before = lemma if kind == ADJECTIVE else None
                sentence.clear()
    return tokens


def vertical_loop(paths: Iterable[str], words: Counter[str], pairs: Pairs) -> int:
    tokens, classes = 0, Classes()
    for path in paths:
        with _open(path) as file:
            before = None
            for line in file:
                if line[0] == "<":
                    before = None
                    continue
                tokens += 1
                _form, lemma, tag = line[:-1].split("\t")
                kind = classes[tag]
                if kind:
                    words[lemma := lemma.lower()] += 1
                    if kind == NOUN and before:
                        pairs[before, lemma] += 1
                before = lemma if kind == ADJECTIVE else None
    return tokens


_READERS: dict[str, Callable[[Iterable[str], Counter[str], Pairs], int]] = {
    reader.__name__: reader
    for reader in (conllu_package, table_loop, slash_loop, vertical_loop, iterparse)
}


def count(reader: str, *paths: str) -> dict[str, int]:
    """A path may be a folder."""
    files = [file for path in map(Path, paths) for file in sorted(path.rglob("*.*")) or [path]]
    pairs: Pairs = Counter()
    tokens = _READERS[reader](map(str, files), Counter(), pairs)
    return {"tokens": tokens, "occurrences": pairs.total()}
