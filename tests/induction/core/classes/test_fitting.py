import numpy as np
import pytest
from scipy.special import expit

from huwic_base.errors import BadInput
from induction.core.classes.fitting import Examples, fit, read_glosses
from induction.core.classes.kinds import KINDS, NO_KIND, listed_nouns
from induction.core.corpus.languages import LANGUAGES


def examples_of(words):
    random = np.random.default_rng(0)
    for word in range(words):
        signs = {"of_pair": random.normal(size=30), "of_word": random.normal()}
        yield Examples(str(word), signs, expit(0.5 + 2 * signs["of_pair"] - signs["of_word"]))


def test_the_fit_finds_the_weights_that_made_the_examples():
    found = fit(examples_of(20))
    assert found.weights.by_sign == pytest.approx({"of_pair": 2, "of_word": -1}, abs=0.02)
    assert found.weights.intercept == pytest.approx(0.5, abs=0.02)
    assert (found.words, found.examples) == (20, 600)
    assert found.auc > 0.99


def test_too_few_words_are_refused():
    with pytest.raises(BadInput, match="has 3 of the labelled words"):
        fit(examples_of(3))


def test_unclear_phrases_are_left_out(tmp_path):
    path = tmp_path / "senses.tsv"
    rows = ["word\tgloss\tcollocates", "éles\tvágó\tkés kard", "", "éles\t?\thelyzet"]
    path.write_text("\r\n".join(rows), "utf-8-sig")
    assert read_glosses(path) == {"éles": {"kés": "vágó", "kard": "vágó"}}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_lists_nouns_of_every_kind(language):
    assert listed_nouns(language).keys() - {NO_KIND} == set(KINDS)
