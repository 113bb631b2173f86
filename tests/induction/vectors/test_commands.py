import gzip
import pickle

import pytest
from gensim.models import KeyedVectors

from huwic_base.errors import BadInput, HuwicError
from induction.vectors.models import Vectors

SMALL = ["--dimensions", 8, "--min-count", 1, "--epochs", 2, "--json"]


def test_gensims_own_file_is_added_listed_searched_and_deleted(huwic, tmp_path):
    saved = KeyedVectors(2)
    saved.add_vectors(["éles", "hegyes", "lágy"], [[1, 0], [1, 1], [-1, 0]])
    saved.save(str(tmp_path / "adj.kv"))
    added = huwic("vectors", "add", "own", tmp_path / "adj.kv", "--trust-pickle", "--json")
    assert (added["words"], added["dimensions"]) == (3, 2)
    assert huwic("vectors", "list").splitlines()[1].split() == ["own", "3", "2", "adj.kv"]
    nearest = huwic("vectors", "nearest", "own", "Éles", "--count", 1, "--json")["nearest"]
    assert nearest == [{"word": "hegyes", "cosine": 0.7071}]
    huwic("vectors", "delete", "own")
    assert not Vectors.objects.exists()


@pytest.mark.parametrize("name", ["cc.hu.vec", "cc.hu.vec.gz", "adj.kv"])
def test_a_pickle_is_not_opened_unless_trusted(huwic, tmp_path, name):
    class LeavesATrace:
        def __reduce__(self):
            return (tmp_path / "trace").touch, ()

    content = pickle.dumps(LeavesATrace())
    (tmp_path / name).write_bytes(gzip.compress(content) if name.endswith(".gz") else content)
    with pytest.raises(HuwicError, match=f"{name}: .* --trust-pickle"):
        huwic("vectors", "add", "own", tmp_path / name)
    assert not (tmp_path / "trace").exists()


def test_a_bad_or_missing_file_leaves_nothing(huwic, tmp_path):
    (tmp_path / "adj.vec").write_text("2 2\na 0.1 0.2\nb 0.1\n")
    with pytest.raises(HuwicError, match=r"adj\.vec, line 3: 1 numbers, expected 2"):
        huwic("vectors", "add", "bad", tmp_path / "adj.vec")
    with pytest.raises(HuwicError, match=r"none\.vec: there is no such file"):
        huwic("vectors", "add", "bad", tmp_path / "none.vec")
    assert not Vectors.objects.exists()


def test_training_on_a_corpus_keeps_the_settings_and_the_warning(huwic, demo_corpus):
    trained = huwic("vectors", "train", "own", "--corpus", demo_corpus, "--window", 2, *SMALL)
    forms = {form for sentence in demo_corpus.index.sentences_of_forms() for form in sentence}
    assert (trained["words"], trained["dimensions"]) == (len(forms), 8)
    vectors = Vectors.objects.get()
    assert vectors.training["window"] == 2
    assert "too small" in vectors.warnings[0]


def test_text_takes_several_files_and_folders(huwic, tmp_path):
    (tmp_path / "more").mkdir()
    (tmp_path / "one.txt").write_text(" ".join(f"a{n}" for n in range(300)))
    (tmp_path / "more/two.txt").write_text(" ".join(f"b{n}" for n in range(200)))
    paths = [tmp_path / "one.txt", tmp_path / "more"]
    assert huwic("vectors", "train", "own", "--text", *paths, *SMALL)["words"] == 500


def test_training_needs_exactly_one_source(huwic, demo_corpus, tmp_path):
    for sources in ([], ["--corpus", demo_corpus, "--text", tmp_path]):
        with pytest.raises(BadInput, match="either a corpus or plain text"):
            huwic("vectors", "train", "own", *sources)
