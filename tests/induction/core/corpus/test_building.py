import bz2
import errno
import gzip
import lzma
from zipfile import ZipFile

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from huwic_base.errors import BadFile, BadInput, Cancelled
from huwic_base.progress import Progress
from induction.core.corpus import blocks, pair_writing
from induction.core.corpus.building import (
    IndexPart,
    build_index,
    build_part,
    plan_parts,
)
from induction.core.corpus.merging import merge_parts
from induction.core.corpus.opening import SourceOpener
from induction.core.corpus.options import ReadingOptions
from induction.core.corpus.sources import find_sources
from tests.fixtures.texts import (
    FORMATS,
    SENTENCES,
    TEXTS,
    Recorder,
    sentences_of,
    written_as,
    zipped,
)

TEXT = written_as("conllu").encode()


def everything_in(index):
    usages = index.concordance("erős", limit=1000)
    contexts = index.contexts(usage.sentence.address for usage in usages)
    return index.figures, usages, contexts, list(index.sentences_of_forms())


@pytest.mark.parametrize(
    "pack", [gzip.compress, bz2.compress, lzma.compress, lambda text: zipped({"a": text})]
)
def test_compression_is_told_by_content(indexed, pack):
    assert indexed(pack(TEXT)).figures == indexed(TEXT).figures
    with pytest.raises(BadFile, match=r"^text: .*cut short"):
        indexed(pack(TEXT)[:-25])


def test_folders_and_zips(tmp_path):
    corpus = tmp_path / "corpus"
    (corpus / "b").mkdir(parents=True)
    (corpus / "b" / "up").symlink_to("..")
    (corpus / "b" / "1.xml").write_text(written_as("tei"))
    (corpus / "b" / "empty").touch()
    (corpus / "README.md").write_text("Words about the corpus")
    (corpus / ".DS_Store").write_bytes(b"\0")
    members = {"x/2.gz": gzip.compress(TEXT), "x/1": TEXT.rstrip(), "__MACOSX/x/1": b"\0"}
    (corpus / "a.zip").write_bytes(zipped(members))
    index = build_index([corpus], tmp_path / "index")
    assert index.sources() == {"a.zip/x/1": 3, "a.zip/x/2.gz": 3, "b/1.xml": 3}
    hidden = corpus.rename(tmp_path / ".corpus")
    twice = build_index([hidden, hidden], tmp_path / "twice")
    assert twice.sources()[".corpus/b/1.xml"] == 6
    plan_parts([hidden], ReadingOptions(), progress=(progress := Recorder()))
    assert progress.lines == ["Left out README.md, which is not corpus text."]


@pytest.mark.parametrize("format_", FORMATS)
def test_small_files_share_a_shard_but_no_sentence(tmp_path, format_):
    (tmp_path / "files").mkdir()
    for number in range(30):
        (tmp_path / "files" / f"{number:02}").write_text(written_as(format_).rstrip())
    index = build_index([tmp_path / "files"], tmp_path / "index")
    assert len(list((index.folder / "shards").iterdir())) == 1
    assert [sentence.text for sentence in sentences_of(index)] == TEXTS * 30


@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    pieces=st.lists(st.sampled_from([0, 1, 2, "p", "doc", "blank"]), max_size=12),
    format_=st.sampled_from(["conllu", "vertical"]),
    compressed=st.booleans(),
    shard_bytes=st.integers(1, 900),
)
def test_sharding_changes_nothing(indexed, pieces, format_, compressed, shard_bytes):
    marks = {
        "conllu": {"p": "# newpar\n", "doc": "# newdoc id = d\n", "blank": "\n"},
        "vertical": {"p": "<p>\n", "doc": '<doc id="d">\n', "blank": "<s>\n</s>\n"},
    }[format_]
    text = "".join(
        marks.get(piece) or written_as(format_, [SENTENCES[piece]]) for piece in [0, *pieces]
    ).encode()
    sharded = indexed(gzip.compress(text) if compressed else text, shard_bytes=shard_bytes)
    assert everything_in(sharded) == everything_in(indexed(text))


@pytest.mark.parametrize("format_", ["conllup", "emtsv", "slash"])
def test_parts_run_in_any_order_and_twice(tmp_path, format_):
    (file := tmp_path / "text").write_text("\ufeff" + written_as(format_, SENTENCES * 4))
    planned = [
        msgspec.json.encode(part) for part in plan_parts([file], ReadingOptions(), shard_bytes=300)
    ]
    folders = [tmp_path / str(number) for number in range(len(planned))]
    progress = Recorder()
    for part, folder in reversed(list(zip(planned, folders, strict=True))):
        build_part(msgspec.json.decode(part, type=IndexPart), folder, progress=progress)
    merge_parts(folders, tmp_path / "given up", language="hu", files="")
    merged = merge_parts(folders, tmp_path / "merged", language="hu", files="")
    assert len(planned) > 2
    assert progress.done == file.stat().st_size
    assert everything_in(merged) == everything_in(build_index([file], tmp_path / "whole"))


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_fault_far_into_a_file_has_its_line(indexed, pack):
    with pytest.raises(BadFile, match=r"^text, line 121: "):
        indexed(pack(TEXT * 5 + b"1\tcut\n"), shard_bytes=1000)


def test_a_sentence_without_end_is_refused(indexed, monkeypatch):
    monkeypatch.setattr(blocks, "MAX_SENTENCE_BYTES", 2000)
    with pytest.raises(BadFile, match="without the end of a sentence"):
        indexed(TEXT.replace(b"\n\n", b"\n") * 9, shard_bytes=100)


def test_a_part_can_be_cancelled(tmp_path):
    class Unwanted(Progress):
        def advance(self, amount=1):
            raise Cancelled

    (file := tmp_path / "text").write_bytes(TEXT)
    with pytest.raises(Cancelled):
        build_part(plan_parts([file], ReadingOptions())[0], tmp_path / "part", progress=Unwanted())


def test_a_folder_in_use_is_left_alone(tmp_path):
    (file := tmp_path / "text").write_bytes(TEXT)
    with pytest.raises(BadInput, match="is not empty"):
        build_index([file], tmp_path)


def test_a_file_is_not_taken_to_be_like_the_one_before_it(tmp_path):
    (tmp_path / "files").mkdir()
    for number, tagset in enumerate(["emmorph", "humor", "humor", "msd", "emmorph"]):
        (tmp_path / "files" / str(number)).write_text(written_as("vertical", tagset=tagset))
    index = build_index([tmp_path / "files"], tmp_path / "index")
    assert index.adjective_freq(["erős"]) == {"erős": 15}


def test_tallies_add_up_alike_in_many_rounds(indexed, monkeypatch):
    expected = everything_in(indexed(TEXT * 3))
    monkeypatch.setattr(pair_writing, "_MIN_ROWS_AT_ONCE", 1)
    assert everything_in(indexed(TEXT * 3, shard_bytes=400)) == expected


def test_a_link_whose_file_is_missing_is_not_passed_over(tmp_path):
    (texts := tmp_path / "texts").mkdir()
    (texts / "a.conllu").write_text(written_as("conllu"))
    (texts / "b.conllu").symlink_to(tmp_path / "unmounted")
    with pytest.raises(BadFile, match=r"b\.conllu: there is no such file"):
        build_index([texts], tmp_path / "index")


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_a_file_that_was_added_to_a_zip_again_is_read_once(tmp_path):
    with ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.conllu", "an earlier version")
        archive.writestr("a.conllu", written_as("conllu"))
    assert build_index([tmp_path / "a.zip"], tmp_path / "index").figures.documents == 1


def test_a_full_disk_is_not_blamed_on_the_file_that_is_being_read(tmp_path):
    (file := tmp_path / "a.gz").write_bytes(gzip.compress(b"text"))
    [source] = find_sources([file], Progress())
    with (
        pytest.raises(OSError, match="No space"),
        SourceOpener("") as opener,
        opener.open(source),
    ):
        raise OSError(errno.ENOSPC, "No space left on device")
