"""WiC-ITA's Italian and English pairs. Its pairs in Italian alone have MCL-WiC's keys."""

import re
from collections.abc import Iterator

from annotation.core.campaigns.items import ItemDraft
from annotation.core.formats.dataset_file import DatasetFile
from annotation.core.formats.json_reading import JsonPair, pairs_in_json
from annotation.core.formats.label_files import with_gold_labels

_ID = re.compile(r"([^_]+)_[^.]+\.(noun|verb|adj|adv)\.\d+")


class _CrossLingualPair(JsonPair, kw_only=True, gc=False):
    lemma1: str | None = None

    def word_and_pos(self) -> tuple[str, str]:
        """`lemma1` is often an inflected form. An id such as male_evil.noun.1 has the lemma."""
        word, pos = super().word_and_pos()
        if not word and (named := _ID.fullmatch(str(self.id))):
            return named[1], named[2]
        return word or self.lemma1 or "", pos


def read_pairs(file: DatasetFile, gold: DatasetFile | None) -> Iterator[ItemDraft] | None:
    """The pairs of JSON that has the key lemma1. None for any other file."""
    if not file.has_json_key("lemma1"):
        return None
    return with_gold_labels(pairs_in_json(file, _CrossLingualPair), gold)
