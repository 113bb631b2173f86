from functools import partial

import pytest

from benchmarks import notebook
from benchmarks.inputs import datasets, texts
from benchmarks.inputs.language import Language
from benchmarks.parts.formats import FORMATS
from benchmarks.peers.counting import count

LANGUAGE = Language(seed=1)


@pytest.fixture(scope="module")
def document():
    whole = next(LANGUAGE.documents(1))
    return whole.filter(whole["sentence"] <= 120)


@pytest.mark.parametrize("name", FORMATS)
def test_the_peer_counts_what_the_product_counts(name, document, tmp_path):
    write, reader, _peer = FORMATS[name]
    path = str(write(tmp_path / "text", [document]))
    ours, theirs = notebook.add_corpus(path, str(tmp_path / "index")), count(reader, path)
    assert ours["tokens"] == theirs["tokens"] == len(document)
    assert ours["occurrences"] == theirs["occurrences"] > 0


def test_the_seed_alone_decides_the_text():
    text = partial(texts.text_of, token=texts.PLAIN)
    first, again, other = (text(next(Language(seed).documents(1))) for seed in (1, 1, 2))
    assert first == again != other


def test_the_product_reads_the_made_up_files(tmp_path):
    pairs = datasets.write_json_lines(tmp_path / "pairs.jsonl", datasets.pairs(LANGUAGE, 30))
    sample = datasets.write_senseval(tmp_path / "sample.xml", LANGUAGE, 1)
    judgments = datasets.write_judgments(tmp_path / "judgments.csv", LANGUAGE, 40)
    vectors = texts.write_vectors(tmp_path / "vectors.bin", LANGUAGE, 50)

    assert notebook.read_pairs(str(pairs)) == {"items": 30}
    assert notebook.read_sample(str(sample)) == {"items": datasets.USAGES_A_WORD}
    assert notebook.agreement(str(judgments))["items"] == 40
    assert notebook.add_vectors(str(vectors), str(tmp_path / "store")) == {"words": 50}
