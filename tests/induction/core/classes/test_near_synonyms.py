import pytest

from induction.core.classes.fitting import labelled_neighbours
from induction.core.classes.model import ClassModel
from induction.core.corpus.building import build_index


@pytest.fixture
def model_of(tmp_path, write_tagged):
    def build(phrases, *more):
        sentences = [f"{adjective}/ADJ {noun}/NOUN" for adjective, noun in phrases * 2]
        corpus = write_tagged(tmp_path / "corpus.conllu", [*sentences, *more])
        return ClassModel.of_corpus(build_index([corpus], tmp_path / "index", language="en"))

    return build


def near_synonyms(model):
    [sharp] = model.induce()
    return {sense.near_synonyms for sense in sharp.senses}


def test_a_sense_may_have_none(model_of, made_up_phrases):
    set_aside = {"caustic": "such", "scathing": "other"}
    phrases = [(set_aside.get(word, word), noun) for word, noun in made_up_phrases]
    assert near_synonyms(model_of(phrases)) == {("honed", "pointed"), ()}


@pytest.mark.parametrize(("word", "shown"), [("unsharp", False), ("incisive", True)])
def test_the_negated_word_is_none(model_of, made_up_phrases, word, shown):
    phrases = [(word if other == "honed" else other, noun) for other, noun in made_up_phrases]
    shown_words = {each for own in near_synonyms(model_of(phrases)) for each in own}
    assert (word in shown_words, "pointed" in shown_words) == (shown, True)


def test_only_labelled_candidates_are_examples(model_of, made_up_phrases, tmp_path):
    path = tmp_path / "list.tsv"
    rows = [
        "word\tcollocates\tright\twrong",
        "sharp\tknife axe\thoned unseen\tcaustic",
        "sharp\tunseen\thoned\t",
        "unseen\tknife\thoned\t",
    ]
    path.write_text("\n".join(rows), "utf-8")
    [examples] = labelled_neighbours(model_of(made_up_phrases), path)
    fit_by_label = dict(zip(examples.shares, examples.signs["fit"], strict=True))
    assert fit_by_label == {1: pytest.approx(0.5**0.5), 0: 0}
