import bz2
import gzip
import lzma
import pickle
import zipfile

import numpy as np
import pytest
from gensim.models import KeyedVectors, Word2Vec

from huwic_base.errors import BadFile, TooLarge
from induction.core.vectors import importing, word2vec
from induction.core.vectors.importing import import_vectors

WORDS = ["szép", "Erős", "#", '"', "10"]
MATRIX = np.random.default_rng(0).normal(size=(5, 3)).astype(np.float32)
ROWS = [f"{word} {' '.join(map(str, row))}" for word, row in zip(WORDS, MATRIX, strict=True)]
TEXT = "5 3\n" + "\n".join(ROWS) + "\n"


def binary(words, matrix, end=b"\n"):
    entries = (word + b" " + row.tobytes() + end for word, row in zip(words, matrix, strict=True))
    return b"%d %d\n" % matrix.shape + b"".join(entries)


BINARY = binary([word.encode() for word in WORDS], MATRIX)


@pytest.fixture
def add(tmp_path):
    def add(content, name="adj.vec", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return import_vectors(tmp_path / name, tmp_path / "store", **options)

    return add


def words_of(store):
    return [store.word(row) for row in range(len(store))]


FILES = {
    "text": ("adj.txt", TEXT),
    "fastText's trailing spaces": ("adj.vec", TEXT.replace("\n", " \n")),
    "no header": ("adj.txt", "\n".join(ROWS)),
    "BOM and CRLF": ("adj.txt", "\ufeff" + TEXT.replace("\n", "\r\n")),
    "UTF-16 and bare CR": ("adj.txt", TEXT.replace("\n", "\r").encode("utf-16")),
    "saved by a Hungarian Excel": (
        "adj.csv",
        "\r\n".join(ROWS).translate({32: ";", 46: ",", 34: '""""'}),
    ),
    "tabs": ("adj.tsv", TEXT.replace(" ", "\t")),
    "empty lines and double spaces": (
        "adj.txt",
        "\n" + TEXT.replace("\n", "\n\n").replace(" ", "  "),
    ),
    "binary": ("adj.bin", BINARY),
    "binary without line ends": ("adj.bin", binary([w.encode() for w in WORDS], MATRIX, end=b"")),
    "binary under a text's name": ("adj.txt", BINARY),
    "gzip": ("adj.bin.gz", gzip.compress(BINARY)),
    "bzip2": ("adj.vec.bz2", bz2.compress(TEXT.encode())),
    "xz": ("adj.vec.xz", lzma.compress(TEXT.encode())),
}


@pytest.mark.parametrize("kind", FILES)
def test_every_format_gives_the_same_vectors(add, kind):
    name, content = FILES[kind]
    made = add(content, name)
    assert words_of(made.store) == WORDS
    assert (made.store.matrix == MATRIX).all()
    assert made.warnings == []


@pytest.mark.parametrize("as_binary", [True, False])
def test_gensims_output_is_read_across_chunk_borders(tmp_path, monkeypatch, as_binary):
    monkeypatch.setattr(word2vec, "CHUNK_BYTES", 997)
    saved = KeyedVectors(20)
    saved.add_vectors(
        [f"szó{n}" for n in range(600)], np.random.default_rng(1).normal(size=(600, 20))
    )
    saved.save_word2vec_format(tmp_path / "saved", binary=as_binary)
    store = import_vectors(tmp_path / "saved", tmp_path / "store").store
    assert words_of(store) == saved.index_to_key
    assert (store.matrix == saved.vectors).all()


def test_a_zip_must_hold_one_file_of_vectors(tmp_path):
    with zipfile.ZipFile(tmp_path / "adj.zip", "w") as archive:
        archive.writestr("adj.bin", BINARY)
        archive.writestr("README.md", "About these vectors")
    assert words_of(import_vectors(tmp_path / "adj.zip", tmp_path / "store").store) == WORDS
    with zipfile.ZipFile(tmp_path / "adj.zip", "a") as archive:
        archive.writestr("adj.vec", TEXT)
    with pytest.raises(BadFile, match="holds 2 files"):
        import_vectors(tmp_path / "adj.zip", tmp_path / "store")


def test_a_word_may_have_spaces(add):
    assert words_of(add("2 2\nNew York 0.1 0.2\n10 000 0.3 0.4\n").store) == ["New York", "10 000"]


def test_a_word_with_an_invalid_byte_is_skipped_counted_and_named(add):
    made = add(binary([b"a", b"er\xc5", b"c"], MATRIX[:3]))
    assert words_of(made.store) == ["a", "c"]
    assert (made.store.matrix == MATRIX[[0, 2]]).all()
    assert made.warnings == [
        "Words left out because they are not valid utf-8: 1 (entry 2, “er\\xc5”)."
    ]


def test_another_encoding_must_be_named(add):
    latin2 = "".join(f"erős{n} 0.1 0.2\n" for n in range(3)).encode("iso-8859-2")
    with pytest.raises(BadFile, match="Name the file's encoding"):
        add(latin2)
    assert add(latin2, encoding="iso-8859-2").store.word(0) == "erős0"


DAMAGED = {
    "line 3: 2 numbers, expected 3": "2 3\na 0.1 0.2 0.3\nb 0.1 0.2\n",
    "line 2: 4 numbers, expected 3": "1 3\na 0.1 0.2 0.3 0.4\n",
    "line 4: “0.3,” is not a number": "2 2\na 0.1 0.2\n\nb 0.3, 0.4\n",
    "entry 2, “b” holds a value that is not a finite number": "2 2\na 1 2\nb nan 1\n",
    "declares 5 words, but 4 follow": "5 3\n" + "\n".join(ROWS[:4]),
    "ends inside entry 5": BINARY[:-5],
    "do not have the 3 dimensions": binary([b"New York", b"b", b"c"], MATRIX[:3]),
    "damaged or cut short": gzip.compress(BINARY)[:-12],
    "declares 0 dimensions": "5 0\n",
    "holds no vectors": "0 300\n",
    "is empty": "",
    "not a word2vec or fastText .vec file": "Ez egy szép ház.\n",
    "Add the .vec file": importing.FASTTEXT_MARK + bytes(100),
}


@pytest.mark.parametrize("cause", DAMAGED)
def test_a_damaged_file_is_refused_with_its_name_and_the_cause(add, cause):
    with pytest.raises(BadFile, match=rf"^adj\.vec.*{cause}"):
        add(DAMAGED[cause])


def test_a_huge_header_is_refused_with_an_estimate_before_anything_is_written(add, tmp_path):
    with pytest.raises(TooLarge, match=r"50,000,000 words of 300 dimensions would take 60\.0 GB"):
        add("50000000 300\n")
    assert not (tmp_path / "store").exists()


def test_a_pickle_is_not_opened_unless_allowed(add, tmp_path):
    class LeavesATrace:
        def __reduce__(self):
            return (tmp_path / "trace").touch, ()

    with pytest.raises(BadFile, match="add it from the command line"):
        add(pickle.dumps(LeavesATrace()))
    assert not (tmp_path / "trace").exists()


@pytest.mark.parametrize("name", ["whole.model", "vectors.kv", "vectors.kv.gz"])
def test_gensims_own_files_are_read_where_allowed(tmp_path, name):
    model = Word2Vec([["New York", "szép", "ház"]], min_count=1, vector_size=4, workers=1)
    (model if name == "whole.model" else model.wv).save(str(tmp_path / name), sep_limit=0)
    store = import_vectors(tmp_path / name, tmp_path / "store", allow_pickle=True).store
    assert words_of(store) == model.wv.index_to_key
    assert (store.matrix == model.wv.vectors).all()


def test_a_pickle_of_something_else_is_named(add):
    with pytest.raises(BadFile, match="gensim cannot load it as word vectors"):
        add(pickle.dumps({"szép": 1}), allow_pickle=True)
