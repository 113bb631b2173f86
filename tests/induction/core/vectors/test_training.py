import gzip
import random

import numpy as np
import pytest

from huwic_base.errors import BadFile, BadInput, Cancelled
from huwic_base.progress import Progress
from induction.core.vectors import training
from induction.core.vectors.settings import TrainingSettings
from induction.core.vectors.store import VectorStore
from induction.core.vectors.text import sentences_of_text
from induction.core.vectors.training import train_vectors

SMALL = TrainingSettings(dimensions=16, window=3, min_count=1, epochs=3)


def two_topics(count):
    """Sentences that each keep to one of two vocabularies."""
    draw = random.Random(0)
    for number in range(count):
        yield [f"{'ab'[number % 2]}{draw.randrange(200)}" for _ in range(10)]


class Tally(Progress):
    def __init__(self):
        self.stages = {}

    def stage(self, label, total=None):
        self.stages[label], self.label = 0, label

    def advance(self, amount=1):
        self.stages[self.label] += amount


@pytest.fixture(autouse=True)
def several_slices(monkeypatch):
    monkeypatch.setattr(training, "SLICE_TOKENS", 12_000)


def test_words_of_one_topic_come_out_near_each_other(tmp_path):
    store = train_vectors(two_topics(8000), tmp_path, SMALL).store
    assert (len(store), store.dimensions) == (400, 16)
    assert {word[0] for word, _cosine in store.nearest("a1", 50, among=400)} == {"a"}


def test_every_epoch_sees_every_token_of_a_stream_that_can_be_read_only_once(tmp_path):
    tally = Tally()
    longer_than_gensim_takes = [f"a{n % 200}" for n in range(25_000)]
    train_vectors(iter([*two_topics(3001), longer_than_gensim_takes]), tmp_path, SMALL, tally)
    assert tally.stages["Training vectors"] == 3 * (30_010 + 25_000)


def test_a_form_with_a_space_is_one_word_after_reloading(tmp_path):
    sentences = [[*sentence, "New York"] for sentence in two_topics(50)]
    train_vectors(sentences, tmp_path, SMALL)
    store = VectorStore(tmp_path)
    assert {store.word(row) for row in range(len(store))} == {w for s in sentences for w in s}
    assert not [path for path in tmp_path.iterdir() if path.is_dir()]


@pytest.mark.parametrize("form", ["New\nYork", np.str_("New York")])
def test_an_unusual_form_keeps_its_place_among_the_words(tmp_path, form):
    sentences = [[*sentence, form] for sentence in two_topics(50)]
    store = train_vectors(sentences, tmp_path, SMALL).store
    assert store.word(0) == "New York"  # the commonest


def test_a_small_text_is_said_to_be_too_small(tmp_path):
    [warning] = train_vectors(two_topics(50), tmp_path, SMALL).warnings
    assert "too small to give usable vectors: 500 tokens" in warning


@pytest.mark.parametrize("sentences", [[], [["egy", "szép", "ház"]]])
def test_an_empty_vocabulary_fails_with_the_reason(tmp_path, sentences):
    with pytest.raises(BadInput, match="fewer than two word forms occur 5 times"):
        train_vectors(sentences, tmp_path, TrainingSettings())


def test_training_no_word_at_all_fails_with_the_reason(tmp_path):
    # Frequent words are thinned out, and in two tokens both are frequent.
    with pytest.raises(BadInput, match="No word was trained"):
        train_vectors([["szép", "ház"]], tmp_path, TrainingSettings(min_count=1, epochs=1))


def test_cancelling_within_an_epoch_leaves_nothing(tmp_path):
    class Cancelling(Tally):
        def advance(self, amount=1):
            if self.label == "Training vectors":
                raise Cancelled

    with pytest.raises(Cancelled):
        train_vectors(two_topics(5000), tmp_path, SMALL, Cancelling())
    assert list(tmp_path.iterdir()) == []


def test_plain_text_is_tokenised_in_lower_case(tmp_path):
    path = tmp_path / "text.txt.gz"
    path.write_bytes(gzip.compress("\ufeffSzép ház.\r\n\r\nEro\u030bs, ugye?".encode()))
    sentences = [sentence for sentence in sentences_of_text([path]) if sentence]
    assert sentences == [["szép", "ház", "."], ["erős", ",", "ugye", "?"]]


def test_plain_text_in_another_encoding_must_name_it(tmp_path):
    path = tmp_path / "text.txt"
    path.write_bytes("egy\nerős".encode("iso-8859-2"))
    with pytest.raises(BadFile, match=r"text\.txt, line 2: This is not UTF-8 text"):
        list(sentences_of_text([path]))
    assert list(sentences_of_text([path], "iso-8859-2")) == [["egy"], ["erős"]]
