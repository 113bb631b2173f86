import json
import zlib

import numpy as np
import pytest

from huwic_base.errors import BadFile
from induction.core.vectors.store import VectorBatch, VectorStore, write_store


def store_of(folder, words):
    """Each word's vector is (its row, 1)."""
    batches = (
        VectorBatch([word], np.array([[row, 1]], np.float32)) for row, word in enumerate(words)
    )
    return write_store(folder, batches, 2)


def rows(store, *words):
    found, matrix = store.lookup(words)
    return dict(zip(found, matrix[:, 0].tolist(), strict=True))


def test_lookup_keeps_the_order_and_leaves_out_the_unknown(tmp_path):
    store = store_of(tmp_path, ["szép", "new york", "erős"])
    found, matrix = store.lookup(["erős", "nincs", "new york"])
    assert found == ["erős", "new york"]
    assert matrix.tolist() == [[2, 1], [1, 1]]
    assert matrix.dtype == np.float32
    assert store.lookup([])[1].shape == (0, 2)


def test_a_cased_vocabulary_gives_the_lower_case_spelling_or_else_the_first(tmp_path):
    store = store_of(tmp_path, ["Fehér", "fehér", "Európai", "EURÓPAI", "ero\u030bs", "fehér"])
    assert rows(store, "fehér", "európai", "erős") == {"fehér": 1, "európai": 2, "erős": 4}
    assert store.word(3) == "EURÓPAI"


def test_words_with_the_same_checksum_are_told_apart(tmp_path):
    assert zlib.crc32(b"plumless") == zlib.crc32(b"buckeroo")
    assert rows(store_of(tmp_path / "one", ["plumless"]), "buckeroo") == {}
    assert rows(store_of(tmp_path / "both", ["plumless", "buckeroo"]), "buckeroo") == {
        "buckeroo": 1
    }


def test_nearest_words_leave_out_the_word_itself(tmp_path):
    store = store_of(tmp_path, ["a", "b", "c", "C", "d"])
    assert [word for word, _cosine in store.nearest("c", 2, among=5)] == ["d", "b"]
    assert store.nearest("d", 5, among=1) == [("a", pytest.approx(17**-0.5))]
    assert store.nearest("nincs", 2, among=5) is None


def test_the_files_load_without_pickle(tmp_path):
    store_of(tmp_path, ["szép", "erős"])
    shapes = {path.name: np.load(path, allow_pickle=False).shape for path in tmp_path.glob("*.npy")}
    assert shapes == {"matrix.npy": (2, 2), "keys.npy": (2,), "starts.npy": (3,)}
    assert (tmp_path / "words.txt").read_text() == "szép\nerős\n"


def test_a_newer_format_is_refused(tmp_path):
    store_of(tmp_path, ["szép"])
    (tmp_path / "format.json").write_text(json.dumps({"version": 2}))
    with pytest.raises(BadFile, match="newer version"):
        VectorStore(tmp_path)
