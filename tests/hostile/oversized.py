"""Small files that would take a careless reader all its memory or time.

As a program, it gives each to its reader under a cap on both, and prints the refusals as JSON.
"""

import bz2
import gzip
import json
import lzma
import resource
import sys
from pathlib import Path
from zipfile import ZIP_BZIP2

from huwic_base.errors import HuwicError
from tests.hostile import readers
from tests.hostile.readers import CONLLU, members_of, zip_of

MAX_MEMORY = 1 << 30
MAX_CPU_SECONDS = 60
MB = 1 << 20
DEPTH = 100_000
SHEET = "xl/worksheets/sheet1.xml"
LAUGHS = b'<!DOCTYPE x [<!ENTITY e0 "ha">%s]>' % b"".join(
    b'<!ENTITY e%d "%s">' % (level + 1, b"&e%d;" % level * 10) for level in range(10)
)
NESTED_XML = b"<a>" * DEPTH + b"</a>" * DEPTH
NESTED_JSON = b"[" * DEPTH + b"]" * DEPTH
ONE_WORD = b"1\ta\ta\tADJ\t_\t_\t_\t_\t_\t_\n\n"
PAIR_HEADER = b"word,sentence1,sentence2\n"
TAG_HEADER = b"# global.columns = FORM LEMMA XPOS\n"
EXPANDS = "times its size"


def bomb(compress, text, megabytes=4096):
    """Packed streams may follow each other, so one megabyte is packed and then repeated."""
    return compress(text * (MB // len(text))) * megabytes


def workbook(old, new, start=b""):
    members = members_of(readers.READERS["table.xlsx"].valid)
    sheet = members[SHEET].replace(b"<worksheet", start + b"<worksheet")
    return zip_of(members | {SHEET: sheet.replace(old, new, 1)})


def tei(body, start=b""):
    return start + b'<TEI><text><s><w lemma="a" pos="ADJ">a</w>%s</s></text></TEI>' % body


def senseval(body, start=b""):
    return start + b"<corpus><context>%s</context></corpus>" % body


# By the file's name: its reader, its maker, and what the refusal says.
CASES = {
    "sentences.gz": (readers.corpus, lambda: bomb(gzip.compress, ONE_WORD, 64), EXPANDS),
    "sentences.xz": (readers.corpus, lambda: bomb(lzma.compress, CONLLU), EXPANDS),
    "blank.bz2": (
        readers.corpus,
        lambda: bz2.compress(CONLLU) + bomb(bz2.compress, b"\n"),
        EXPANDS,
    ),
    "sentences.zip": (readers.corpus, lambda: zip_of({"a": ONE_WORD * MB}), EXPANDS),
    "twice.zip": (readers.corpus, lambda: zip_of({"a.gz": bomb(gzip.compress, CONLLU)}), EXPANDS),
    "bzip2.zip": (readers.corpus, lambda: zip_of({"a": CONLLU}, ZIP_BZIP2), "Unpack the zip"),
    "text.gz": (readers.plain_text, lambda: bomb(gzip.compress, b"a" * 1024, 64), EXPANDS),
    "vectors.gz": (
        readers.vectors,
        lambda: bomb(gzip.compress, b"a" * 999 + b" 1 2\n", 64),
        EXPANDS,
    ),
    "spaces.xlsx": (readers.table, lambda: workbook(b"<row", b" " * 20 * MB + b"<row"), EXPANDS),
    "far.xlsx": (readers.table, lambda: workbook(b'r="2"', b'r="4000000000"'), "1,048,576 rows"),
    "line.conllu": (readers.corpus, lambda: CONLLU + b"a" * 70 * MB, "runs on for 32 MB"),
    "line.tei": (readers.corpus, lambda: tei(b"<!--" + b"a" * 70 * MB), "more than 10 MB"),
    "tag.tei": (readers.corpus, lambda: tei(b"<w " + b"a" * 70 * MB), "tag.tei"),
    "text.tei": (readers.corpus, lambda: tei(b"a" * 70 * MB), "runs on for 32 MB"),
    "line.vec": (readers.vectors, lambda: b"1 2\n" + b"a" * 3 * MB, "too long"),
    "line.jsonl": (readers.pairs, lambda: b'{"' + b"a" * 3 * MB, "longer than 1 MB"),
    "line.csv": (readers.table, lambda: b"item,label\n1," + b"a" * 3 * MB, "131072 characters"),
    "wide.csv": (
        readers.table,
        lambda: b"item,label," + b",".join(b"%d" % n for n in range(DEPTH)),
        "256 columns",
    ),
    "line.txt": (readers.inventory, lambda: b"a" * 3 * MB, "expected"),
    "digits.vec": (readers.vectors, lambda: b"a 1 " + b"1" * 200_000 + b"x", "not a word2vec"),
    "brackets.csv": (
        readers.pairs,
        lambda: PAIR_HEADER + b"a,b,b\n".replace(b"b", b"[" * 130_000),
        "0 words",
    ),
    "brackets.conllup": (
        readers.corpus,
        lambda: TAG_HEADER + b"a\ta\t" + b"[" * MB + b"\nb\n",
        "line 3",
    ),
    "text.xml": (readers.read_sample, lambda: senseval(b"a" * 11 * MB), "more than 10 MB"),
    "nested.tei": (readers.corpus, lambda: tei(NESTED_XML), "256 deep"),
    "nested.xml": (readers.read_sample, lambda: senseval(NESTED_XML), "256 deep"),
    "nested.xlsx": (readers.table, lambda: workbook(b"<row", NESTED_XML + b"<row"), "256 deep"),
    "nested.jsonl": (readers.pairs, lambda: b'{"a": %s}' % NESTED_JSON, "1,000 deep"),
    "nested.json": (readers.pairs, lambda: b'[{"a": %s}]' % NESTED_JSON, "1,000 deep"),
    "inventory.json": (readers.inventory, lambda: b'{"a": %s}' % NESTED_JSON, "1,000 deep"),
    "laughs.tei": (readers.corpus, lambda: tei(b"&e10;", LAUGHS), "entit"),
    "laughs.xml": (readers.read_sample, lambda: senseval(b"&e10;", LAUGHS), "entit"),
    "laughs.xlsx": (readers.table, lambda: workbook(b"anna", b"&e10;", LAUGHS), "entit"),
}


def refusal(name, folder):
    read, make, _expected = CASES[name]
    (path := folder / name).write_bytes(make())
    try:
        read(path)
    except HuwicError as error:
        return str(error)
    finally:
        path.unlink()
    return "accepted"


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (MAX_CPU_SECONDS, MAX_CPU_SECONDS))
    json.dump({name: refusal(name, Path(sys.argv[1])) for name in CASES}, sys.stdout)
