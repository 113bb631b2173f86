"""A damaged file gives a result or a `HuwicError`. HUWIC_FUZZ_ROUNDS=5000 looks for longer."""

import os
from contextlib import suppress
from random import Random

import pytest

from huwic_base.errors import BadFile, HuwicError
from tests.hostile.mutation import mutated
from tests.hostile.readers import READERS, corpus, corpus_preview, members_of, pairs, table, zip_of

ROUNDS = int(os.environ.get("HUWIC_FUZZ_ROUNDS", "60"))


@pytest.mark.filterwarnings("ignore::UserWarning:openpyxl")
@pytest.mark.parametrize("name", READERS)
def test_a_damaged_file_is_read_or_refused(name, tmp_path):
    read, valid = READERS[name]
    path = tmp_path / name
    path.write_bytes(valid)
    read(path)
    is_slow = read in (corpus, corpus_preview) or name.endswith("xlsx")
    for seed in range(ROUNDS // 5 if is_slow else ROUNDS):
        path.write_bytes(mutated(valid, Random(f"{name} {seed}")))  # A failure leaves it there.
        with suppress(HuwicError):
            read(path)


@pytest.mark.parametrize(
    ("part", "old", "new"),
    [
        ("xl/workbook.xml", b"sheetId=", b"sheet="),
        ("xl/styles.xml", b'numFmtId="0"', b'numFmtId="99999999999999999999"'),
        ("xl/worksheets/sheet1.xml", b"><v>", b' t="s"><v>'),
    ],
)
def test_a_workbook_with_a_senseless_part_is_refused(part, old, new, tmp_path):
    members = members_of(READERS["table.xlsx"].valid)
    (path := tmp_path / "a.xlsx").write_bytes(
        zip_of(members | {part: members[part].replace(old, new)})
    )
    with pytest.raises(BadFile, match=r"a\.xlsx"):
        table(path)


@pytest.mark.parametrize(
    ("header", "offset"),
    [(b"PK\1\2", 6), (b"PK\1\2", 46), (b"PK\3\4", 30)],
    ids=["version", "listed name", "own name"],
)
def test_a_zip_with_a_garbled_header_is_refused(header, offset, tmp_path):
    data = bytearray(READERS["preview.zip"].valid)
    data[data.index(header) + offset] = 0xFF
    (path := tmp_path / "a.zip").write_bytes(data)
    with pytest.raises(BadFile, match=r"a\.zip"):
        corpus(path)


def test_an_offset_too_large_for_a_machine_word_is_refused(tmp_path):
    line = READERS["pairs.jsonl"].valid.replace(b'"end2": 4', b'"end2": %d' % 10**20)
    (path := tmp_path / "a.jsonl").write_bytes(line)
    with pytest.raises(BadFile, match="do not lie in a sentence"):
        pairs(path)
