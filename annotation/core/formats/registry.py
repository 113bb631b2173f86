"""The formats of datasets. A new one is a module, and a line here for writing or for reading."""

from annotation.core.formats import durel, hulu, jsonl, mclwic, spreadsheet, superglue, wic

FORMATS = {
    "superglue": superglue.FORMAT,
    "jsonl": jsonl.FORMAT,
    "wic": wic.FORMAT,
    "mclwic": mclwic.FORMAT,
    "hulu": hulu.FORMAT,
    "durel": durel.FORMAT,
    "xlsx": spreadsheet.FORMAT,
}

READERS = (jsonl.read_pairs, wic.read_pairs, durel.read_pairs, spreadsheet.read_pairs)
"""Tried in order. Each takes a file and its gold file, and gives None if the format is another."""
