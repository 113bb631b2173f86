"""Senseval's keys and sense maps, which are lines of fields with white space between them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from annotation.core.senses.sample import OTHER, WordWithUsages, as_id
from huwic_base.errors import BadFile
from huwic_base.files.quoting import unquoted_lines
from huwic_base.files.text import DEFAULT_LANGUAGE, check_size, decode
from huwic_base.i18n import gettext as _

Key = dict[str, dict[str, tuple[str, ...]]]
"""The senses by a usage's id and then by its word's name, since two words may use one id."""

_COMMENT = "!!"
_WEIGHTED = re.compile(r"(.+)/(\d{1,9}(?:\.\d+)?|\.\d+)")
_SAVED_AS_CSV = re.compile(r"([,;])\d+\1")


def read_key(path: Path, language: str = DEFAULT_LANGUAGE) -> Key:
    """The senses that a key file gives to each usage."""
    key: Key = {}
    for number, fields in _lines(path, language):
        if len(fields) < 3:
            cause = _("expected a word, an instance id and a sense, with spaces between them.")
            raise BadFile(path.name, cause, line=number)
        word, usage_id, *senses = fields
        by_word = key.setdefault(usage_id, {})
        by_word[word] = tuple(dict.fromkeys([*by_word.get(word, ()), *senses]))
    return key


def weights_of(answers: Iterable[str], known: Collection[str]) -> dict[str, float]:
    """The senses of a key's line with their weights. A `known` id has none, whatever it ends in.

    >>> weights_of(["a/0.2", "b", "1/2"], known=["1/2"])
    {'a': 0.2, 'b': 1.0, '1/2': 1.0}
    """
    weights = {}
    for answer in answers:
        weighted = None if answer in known else _WEIGHTED.fullmatch(answer)
        weights[weighted[1] if weighted else answer] = float(weighted[2]) if weighted else 1.0
    return weights


def read_sense_map(path: Path, language: str = DEFAULT_LANGUAGE) -> dict[str, str]:
    """The coarse sense of each sense that is in a group, named after the group's topmost sense."""
    coarse: dict[str, str] = {}
    for number, fields in _lines(path, language):
        if _SAVED_AS_CSV.search(fields[0]):
            raise BadFile(path.name, _("separate the fields with spaces or tabs."), line=number)
        if len(fields) % 2 == 0 or not all(size.isdecimal() for size in fields[1::2]):
            cause = _("expected a sense alone, or a sense, the size of its group and its parent.")
            raise BadFile(path.name, cause, line=number)
        if len(fields) > 1:
            coarse |= dict.fromkeys(fields[::2], fields[-1])
    return coarse


def key_lines(word: WordWithUsages) -> Iterator[str]:
    """A line of a key for each tagged usage of the word."""
    for usage in word.tagged():
        yield f"{word.name} {usage.id} {' '.join(usage.senses)}\n"


def sense_map_lines(words: Iterable[WordWithUsages]) -> Iterator[str]:
    """The lines of a sense map: each sense alone, or with its group's size and name."""
    for word in words:
        senses = [sense for sense in word.senses if sense.id != OTHER]
        sizes = Counter(sense.coarse for sense in senses)
        # A map serves all words at once, so a group that a person named gets its word's name.
        prefix = f"{word.name}."
        for sense in senses:
            needs_prefix = sense.id.startswith(prefix) and not sense.coarse.startswith(prefix)
            parent = as_id(prefix + sense.coarse if needs_prefix else sense.coarse)
            if not sense.coarse or (parent == sense.id and sizes[sense.coarse] == 1):
                yield f"{sense.id}\n"
            elif parent != sense.id:
                yield f"{sense.id} {sizes[sense.coarse]} {parent}\n"


def _lines(path: Path, language: str) -> Iterator[tuple[int, list[str]]]:
    check_size(path.stat().st_size, path.name)
    text = unicodedata.normalize("NFC", decode(path.read_bytes(), path.name, language))
    if not text.strip():
        raise BadFile(path.name, _("this file is empty."))
    for number, line in enumerate(unquoted_lines(text), 1):
        if fields := line.partition(_COMMENT)[0].split():
            yield number, fields
