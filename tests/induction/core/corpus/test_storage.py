import numpy as np
import polars as pl
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from induction.core.corpus.storage import StoredStrings, load_array, save_strings

TABLE = np.arange(6, dtype=np.float32).reshape(2, 3)


@pytest.mark.parametrize("array", [TABLE, TABLE.T, TABLE[:0], np.array([True]), np.arange(0)])
def test_arrays_are_read_as_numpy_wrote_them(tmp_path, array):
    np.save(tmp_path / "a.npy", array)
    np.testing.assert_array_equal(load_array(tmp_path, "a"), array, strict=True)


def test_readers_share_a_file_until_it_is_replaced(tmp_path):
    np.save(tmp_path / "a.npy", TABLE)
    first = load_array(tmp_path, "a")
    assert np.shares_memory(first, load_array(tmp_path, "a"))
    np.save(tmp_path / "b.npy", TABLE + 1)
    (tmp_path / "b.npy").replace(tmp_path / "a.npy")
    np.testing.assert_array_equal(load_array(tmp_path, "a"), first + 1)


def test_an_array_that_is_cut_short_is_refused(tmp_path):
    file = tmp_path / "a.npy"
    np.save(file, TABLE)
    file.write_bytes(file.read_bytes()[:-4])
    with pytest.raises(ValueError, match="size 5"):
        load_array(tmp_path, "a")


CELLS = st.text(st.characters(codec="utf-8", exclude_characters="\t\r\n"), max_size=4)


@given(st.lists(st.lists(CELLS, min_size=2, max_size=4), min_size=1, max_size=5))
@example([["\ufeffaz", '"'], ["", ""], ["#", "null", "2", "du"]])
@example([["x\x01", "x^"]])
def test_a_table_has_the_first_cells_of_the_rows(tmp_path_factory, rows):
    folder = tmp_path_factory.mktemp("strings")
    save_strings(folder, "words", pl.Series(["\t".join(row) for row in rows]))
    table = StoredStrings(folder, "words").table(form=pl.String, lemma=pl.String)
    assert table.rows() == [tuple(row[:2]) for row in rows]
