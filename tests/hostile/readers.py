"""Every reader of users' files, with small valid files for it."""

import bz2
import gzip
import io
import json
import lzma
import struct
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from annotation.core.agreement.files import read_judgments
from annotation.core.formats.dataset_file import DatasetFile
from annotation.core.formats.label_files import read_labels
from annotation.core.formats.predictions import read_predictions
from annotation.core.formats.reading import read_pairs
from annotation.core.senses.keys import read_key, read_sense_map
from annotation.core.senses.sense_table import read_senses
from annotation.core.senses.senseval_reading import read_sample
from huwic_base.files.sheets import Sheet
from huwic_base.files.tables import TableFile
from huwic_base.files.xlsx import write_xlsx
from induction.core.corpus.building import build_index
from induction.core.corpus.options import FORMATS, ReadingOptions
from induction.core.corpus.preview import preview
from induction.core.review.documents import VERSION, InventoryDocument
from induction.core.review.edits.notes import AddComment, MarkSentence, RecordCounterExample
from induction.core.review.formats.registry import format_named, read_inventory
from induction.core.vectors.importing import import_vectors
from induction.core.vectors.text import sentences_of_text
from tests.fixtures.entries import SUNNY, edited
from tests.fixtures.samples import SENSES
from tests.fixtures.texts import sentences_of, written_as


class Reader(NamedTuple):
    read: Callable[[Path], object]
    valid: bytes


def corpus(path):
    with TemporaryDirectory(dir=path.parent) as folder:
        return sentences_of(build_index([path], Path(folder, "index")))


def corpus_preview(path):
    return preview([path], ReadingOptions())


def vectors(path):
    with TemporaryDirectory(dir=path.parent) as folder:
        import_vectors(path, Path(folder, "store"))


def plain_text(path):
    return sum(map(len, sentences_of_text([path])))


def pairs(path):
    return list(read_pairs(path))


def durel_uses(path):
    gold = path.with_name("judgments.csv")
    gold.write_bytes(DUREL_JUDGMENTS)
    return list(read_pairs(path, gold))


def durel_judgments(path):
    uses = path.with_name("uses.csv")
    uses.write_bytes(DUREL_USES)
    return list(read_pairs(uses, path))


def table(path):
    return list(TableFile(path.read_bytes(), path.name).rows(["item", "label"]))


def inventory(path):
    return read_inventory(path.read_bytes(), path.name)


def judgments(path):
    return read_judgments(path.read_bytes(), path.name)


def senses(path):
    return read_senses(path.read_bytes(), path.name)


def zip_of(members, method=ZIP_DEFLATED):
    with ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(ZipInfo(name), content, method)
    return packed.getvalue()


def members_of(data):
    with ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def workbook_of(text):
    header, *rows = (line.split(",") for line in text.splitlines())
    rows = [[int(cell) if cell.isdecimal() else cell for cell in row] for row in rows]
    write_xlsx([Sheet("one", header, rows)], out := io.BytesIO())
    return out.getvalue()


CONLLU = written_as("conllu").encode()
VEC = "3 2\nszép 0.5 -1e-3\njó 1 2\nház -0.25 0.75\n".encode()
BINARY = b"2 2\n" + b"".join(word + struct.pack("<2f", 0.5, 2) for word in (b"a ", b"\nb "))
JUDGMENTS = "item,annotator,label,lemma\n1,anna,4,jó\n1,bela,3,jó\n2,anna,1,ép\n2,bela,,ép\n"
PAIR = {"word": "jó", "sentence1": "Egy jó nap.", "sentence2": "A jó bor.", "idx": 1, "label": True}
SUPERGLUE = PAIR | {"start1": 4, "end1": 6, "start2": 2, "end2": 4}
MCL_WIC = PAIR | {"pos": "ADJ", "ranges1": "4-6", "ranges2": "2-4"}
PAIR_TABLE = (
    "id,word,sentence1,sentence2,start1,end1,label\n"
    "1,jó,Egy jó nap.,A [[jó]] bor.,4,6,T\n2,ép,Egy ép fal.,Az <b>ép</b> ész.,,,0\n"
)
DUREL_USES = (
    b"lemma\tpos\tidentifier\tcontext\tindexes_target_token\n"
    b"line\tN\ta\tA line here.\t2:6\nline\tN\tb\tThe line.\t4:8\n"
)
DUREL_JUDGMENTS = (
    b"identifier1\tidentifier2\tannotator\tjudgment\tlemma\n"
    b"a\tb\tanna\t4\tline\nb\ta\tbela\t3.0\tline\n"
)
SENSEVAL = b"""<?xml version="1.0" encoding="iso-8859-1"?>
<!DOCTYPE corpus [<!ENTITY e "and">]>
<corpus lang="english"><lexelt item="line.n">
<instance id="line.1" docsrc="a"><answer instance="line.1" senseid="cord"/>
<context>One. A <head>line</head> &e; a hook. Two.</context></instance>
<instance id="line.2"><answer instance="line.2" senseid="P"/>
<context><s><wf pos="DT">The</wf> <head sats="x">lines</head>.</s></context></instance>
</lexelt></corpus>"""
REVIEWED = edited(
    SUNNY,
    AddComment("Nézd meg."),
    MarkSentence("news", "a.txt", 1, "nap", True, "Napfényes nap."),
    RecordCounterExample("napsütéses", "sziget", "news"),
)
INVENTORY = InventoryDocument(VERSION, "hu", (REVIEWED,), ("dolog",))

READERS = {
    **{f"corpus.{name}": Reader(corpus, written_as(name).encode()) for name in FORMATS},
    "corpus.gz": Reader(corpus, gzip.compress(CONLLU, mtime=0)),
    "corpus.bz2": Reader(corpus, bz2.compress(CONLLU)),
    "corpus.xz": Reader(corpus, lzma.compress(CONLLU, preset=0)),
    "corpus.zip": Reader(corpus, zip_of({"á/a.conllu": CONLLU, "b.xml": written_as("tei")})),
    "preview.tei": Reader(corpus_preview, written_as("tei").encode()),
    "preview.zip": Reader(corpus_preview, zip_of({"á.conllu": CONLLU})),
    "text.txt": Reader(plain_text, "Egy szép ház.\nKét „jó” bor.\n".encode()),
    "vectors.vec": Reader(vectors, VEC),
    "vectors.glove": Reader(vectors, VEC.partition(b"\n")[2]),
    "vectors.bin": Reader(vectors, BINARY),
    "vectors.zip": Reader(vectors, zip_of({"é.vec": VEC})),
    "table.csv": Reader(table, JUDGMENTS.encode()),
    "table.utf16": Reader(table, JUDGMENTS.encode("utf-16")),
    "table.xlsx": Reader(table, workbook_of(JUDGMENTS)),
    "inventory.txt": Reader(inventory, "ép : ép, jó\nfal, #ész\n#ép : ép, új\n#kéz\n".encode()),
    **{
        f"inventory.{kind}": Reader(inventory, format_named(kind).write(INVENTORY))
        for kind in ("json", "csv", "xlsx")
    },
    "pairs.jsonl": Reader(pairs, f"{json.dumps(SUPERGLUE)}\n".encode()),
    "pairs.json": Reader(pairs, json.dumps([MCL_WIC], ensure_ascii=False).encode()),
    "pairs.wic": Reader(pairs, b"line\tN\t1-1\tA line here .\tThe line .\n"),
    "pairs.xlwic": Reader(pairs, b"line\tN\t2\t6\t4\t8\tA line here.\tThe line.\t1\n"),
    "pairs.am2ico": Reader(
        pairs, b"context1\tcontext2\tlabel\nEgy <word>sor</word>\tA <word>line</word>\tT\n"
    ),
    "pairs.csv": Reader(pairs, PAIR_TABLE.encode()),
    "pairs.xlsx": Reader(pairs, workbook_of(PAIR_TABLE)),
    "uses.durel": Reader(durel_uses, DUREL_USES),
    "pairs.durel": Reader(durel_judgments, DUREL_JUDGMENTS),
    "predictions.jsonl": Reader(
        read_predictions, b'{"idx": 1, "label": true}\n{"id": "a", "label": "F"}'
    ),
    "predictions.csv": Reader(read_predictions, b"idx,label\n1,T\n2,0\n"),
    "gold.txt": Reader(lambda path: read_labels(DatasetFile(path)), b"T\nF\n"),
    "judgments.csv": Reader(judgments, JUDGMENTS.encode()),
    "judgments.durel": Reader(judgments, DUREL_JUDGMENTS),
    "senseval.xml": Reader(read_sample, SENSEVAL),
    "senseval.key": Reader(read_key, b"line.n line.1 cord P !! sure\nline.n line.2 text/0.5\n"),
    "senseval.map": Reader(read_sense_map, b"cord 2 thing\nrope 2 thing 3 all\ntext\n"),
    "senses.csv": Reader(senses, SENSES.encode()),
}
