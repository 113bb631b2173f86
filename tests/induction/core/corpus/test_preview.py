import random
import sys

import pytest

from huwic_base.errors import BadFile
from induction.core.corpus.options import ReadingOptions
from induction.core.corpus.preview import preview
from tests.fixtures.pipelines import PIPELINE, WIND
from tests.fixtures.texts import TEXTS, tarred, written_as

TEXT = written_as("conllu").encode()
LONG = random.Random(0).randbytes(3 << 20).hex(" ", 4).encode()


def previewed(tmp_path, content, **options):
    (file := tmp_path / "texts").write_bytes(content)
    return preview([file], ReadingOptions(**options))


@pytest.mark.usefixtures("pipeline")
def test_plain_text_is_shown_without_loading_the_tagger(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy.util", None)
    text = f"{WIND}\n\nszép-\nséges\n\n" + "szó " * 1000
    [sample] = previewed(tmp_path, text.encode(), tagger=PIPELINE).samples
    assert sample.paragraphs == [WIND, "szépséges", "szó " * 148 + "szó …"]


@pytest.mark.parametrize("mode", ["w", "w:gz"])
def test_only_the_beginning_of_a_tar_archive_is_read(tmp_path, mode):
    archive = tarred({"a.txt": WIND.encode(), "b": TEXT, "long": LONG, "a.conllu": TEXT}, mode)
    found = previewed(tmp_path, archive[:-100_000])
    [sample] = found.samples
    assert (found.files, sample.source) == (1, "texts/b")
    assert [sentence.text for sentence in sample.sentences] == TEXTS


@pytest.mark.parametrize(
    ("name", "warning"),
    [("a.txt", "texts/a.txt: this seems to be plain text"), ("a.pdf", "begins with no corpus")],
)
def test_what_the_import_may_leave_out_is_no_fault(tmp_path, name, warning):
    [sample] = previewed(tmp_path, tarred({name: LONG, "a.conllu": TEXT}, "w")).samples
    assert warning in sample.warning


def test_a_fault_in_an_archive_that_was_listed_whole_is_one(tmp_path):
    with pytest.raises(BadFile, match="seems to be plain text"):
        previewed(tmp_path, tarred({"a.txt": WIND.encode()}))


def test_archives_between_the_first_file_and_the_last_are_not_unpacked(tmp_path):
    for name, content in (("a", TEXT), ("b", tarred({"a": TEXT})[:-9]), ("c", TEXT)):
        (tmp_path / name).write_bytes(content)
    assert [each.source for each in preview([tmp_path], ReadingOptions()).samples] == ["a", "c"]
