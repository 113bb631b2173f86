"""The formats of datasets. A new one is a module, and a line here for writing or for reading."""

from annotation.core.formats import (
    am2ico,
    durel,
    hulu,
    jsonl,
    mclwic,
    spreadsheet,
    superglue,
    tempowic,
    wic,
    wicita,
    xlwic,
)

FORMATS = {
    "superglue": superglue.FORMAT,
    "jsonl": jsonl.FORMAT,
    "wic": wic.FORMAT,
    "mclwic": mclwic.FORMAT,
    "hulu": hulu.FORMAT,
    "durel": durel.FORMAT,
    "xlsx": spreadsheet.FORMAT,
}

READERS = (
    tempowic.read_pairs,
    wicita.read_pairs,
    jsonl.read_pairs,
    wic.read_pairs,
    xlwic.read_pairs,
    durel.read_pairs,
    spreadsheet.read_pairs,
    am2ico.read_pairs,
)
"""Tried in order. Each takes a file and its gold file, and gives None if the format is another."""
