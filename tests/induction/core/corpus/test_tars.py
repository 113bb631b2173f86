import gzip
import io
import tarfile

import pytest

from huwic_base.errors import BadFile, TooLarge
from induction.core.corpus import compression
from induction.core.corpus.building import plan_parts
from induction.core.corpus.options import ReadingOptions
from tests.fixtures.texts import Recorder, tarred, treebank, written_as, zipped

TEXT = written_as("conllu").encode()
PLAIN = tarred({"a": TEXT, "b": TEXT}, "w")
SECOND_HEADER = PLAIN.rindex(b"ustar") - 257


def header(name, **fields):
    member = tarfile.TarInfo(name)
    for field, value in fields.items():
        setattr(member, field, value)
    return member.tobuf(tarfile.GNU_FORMAT)


@pytest.mark.parametrize("mode", ["w", "w:gz", "w:bz2", "w:xz"])
def test_a_treebank_is_read_without_its_companions(indexed, mode):
    files = treebank() | {"./other.txt": TEXT, "ud/._a": b"\0", "ő" * 99: gzip.compress(TEXT)}
    assert list(indexed(tarred(files, mode), shard_bytes=1000).sources().items()) == [
        ("text/ud/UD_Hungarian-Toy/hu_toy-ud-train.conllu", 3),
        ("text/ud/UD_Hungarian-Toy/hu_toy-ud-dev.conllu", 3),
        ("text/other.txt", 3),
        ("text/" + "ő" * 99, 3),
    ]


def test_names_and_links_lead_nowhere(indexed, tmp_path):
    (outside := tmp_path / "outside").write_bytes(TEXT)
    link = header("link", type=tarfile.SYMTYPE, linkname=str(outside))
    archive = link + tarred({"../up": TEXT, f"{tmp_path}/root": TEXT}, "w")
    assert list(indexed(archive).sources()) == ["text/up", f"text{tmp_path}/root"]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["0", "outside"]
    plan_parts([tmp_path / "0/text"], ReadingOptions(), progress=(progress := Recorder()))
    assert progress.lines == ["Left out text/link, which is a link or a device."]


@pytest.mark.parametrize(
    "archive",
    [
        PLAIN[:700],
        PLAIN[:SECOND_HEADER],
        PLAIN[:SECOND_HEADER] + b"x" + PLAIN[SECOND_HEADER + 1 :],
        PLAIN + PLAIN,
        gzip.compress(PLAIN)[:-4],
        PLAIN[:SECOND_HEADER] + header("back", size=-512) + PLAIN,
        header("name", type=tarfile.GNUTYPE_LONGNAME, size=1 << 40) + PLAIN,
        header("name", type=tarfile.GNUTYPE_LONGNAME) * 2000 + PLAIN,
        header("holes", type=tarfile.GNUTYPE_SPARSE) + PLAIN,
    ],
    ids=range(9),
)
def test_a_damaged_archive_is_never_read_in_part(indexed, archive):
    with pytest.raises(BadFile, match=r"^text: .*damaged or cut short"):
        indexed(archive)


def test_faults_name_the_member(indexed):
    with pytest.raises(BadFile, match=r"^text/b, line 25: "):
        indexed(tarred({"a": TEXT, "b": TEXT + b"1\tcut\n"}))
    for inner in (zipped({"a": TEXT}), tarred({"a": TEXT})):
        with pytest.raises(BadFile, match=r"^text/inner: .*Unpack it first"):
            indexed(tarred({"inner": inner}))


def test_a_bomb_is_refused_even_in_a_file_that_is_left_out(indexed):
    with pytest.raises(TooLarge):
        indexed(tarred({"a": TEXT, "README": bytes(12 << 20)}))


def test_a_compressed_archive_is_decompressed_only_to_be_listed_and_read(indexed, monkeypatch):
    read = []

    class Counting(io.BytesIO):
        def read(self, size):
            read.append(len(chunk := super().read(size)))
            return chunk

    def decompress(file):
        return gzip.open(Counting(file.read()))

    files = {f"{99 - number}": TEXT * 20 for number in range(30)}
    archive = gzip.compress(tarred(files, "w"), compresslevel=0)
    monkeypatch.setattr(compression, "_DECOMPRESSORS", {b"\x1f\x8b": decompress})
    assert indexed(archive, shard_bytes=len(TEXT) * 100).figures.sentences == 1800
    assert sum(read) < 3 * len(archive)
