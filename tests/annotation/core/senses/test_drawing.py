from collections import Counter

import numpy as np
import pytest

from annotation.core.senses.drawing import draw
from annotation.core.senses.features import paper_features
from annotation.core.senses.plan import SamplePlan
from annotation.core.senses.sample import Lexeme
from huwic_base.errors import BadInput
from induction.core.classes.single_words import ClassedWord
from induction.core.corpus.building import build_index


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    """Fifty paragraphs with the noun "vár", each followed by the verb."""
    folder = tmp_path_factory.mktemp("corpus")

    def sentence(*tokens):
        lines = ("\t".join([str(n), *t.split("/"), *"_" * 6]) for n, t in enumerate(tokens, 1))
        return "\n".join(lines).replace("ADJ\t_\t_", "ADJ\t_\tCase=Nom|Degree=Pos") + "\n\n"

    paragraph = "# newpar\n" + sentence("A/a/DET", "régi/régi/ADJ", "Várak/Vár/NOUN", "././PUNCT")
    (folder / "a.conllu").write_text((paragraph + sentence("Várok/vár/VERB")) * 50, "utf-8")
    return build_index([folder / "a.conllu"], folder / "index")


def drawn(index, *others, **plan):
    words = list(draw(index, "c", [*others, Lexeme("vár", "NOUN")], SamplePlan(**plan)))
    return words[-1].usages


def test_usages_are_drawn_within_the_part_of_speech_with_their_paragraph(index):
    usages = drawn(index, double=40, single=5, unannotated=100)
    assert Counter(each.overlap for each in usages) == {None: 40, 1: 5, 0: 5}
    assert len({each.context.sentence_number for each in usages}) == 50
    usage = usages[0].context
    assert (usage.text[usage.start : usage.end], usage.before, usage.after) == (
        "Várak",
        "",
        "Várok",
    )
    assert usages[0].lemmas == (["", "régi"], ["vár"])
    assert paper_features(usages)["paragraph"].shape == (50, 2)


def test_a_draw_is_uniform_and_follows_from_its_seed_alone(index):
    assert drawn(index, double=5, single=0) == drawn(
        index, Lexeme("régi", "ADJ"), double=5, single=0
    )
    times = Counter(
        each.context.sentence_number
        for seed in range(100)
        for each in drawn(index, double=10, single=0, seed=seed)
    )
    assert len(times) == 50
    assert 8 < min(times.values()) < max(times.values()) < 35  # 20 are expected


def test_a_word_that_the_corpus_lacks_is_named(index):
    with pytest.raises(BadInput, match=r"no usage of vár\.a"):
        drawn(index, Lexeme("vár", "ADJ"))


@pytest.mark.parametrize("seed", range(5))
def test_spreading_reaches_a_small_class_and_leaves_the_random_usages(index, seed):
    noun = Lexeme("vár", "NOUN")
    [tokens] = index.tokens_of([noun])
    classed = {noun: ClassedWord([], [tokens[:-1], tokens[-1:], np.array([0])])}  # 0 is "A"
    plan = SamplePlan(double=3, single=2, seed=seed, spread=4)
    [word] = draw(index, "c", [noun], plan, classed=classed)
    at_random = sorted((each for each in word.usages if not each.is_spread), key=lambda u: u.id)
    assert at_random == drawn(index, double=3, single=2, seed=seed)
    assert [each.overlap for each in word.usages] == [None] * 7 + [1] * 2
    sentences = {each.context.sentence_number for each in word.usages}
    assert len(sentences) == 9
    assert index.passages([int(tokens[-1])])[tokens[-1]].sentence.address[1] in sentences


def test_a_word_without_classes_needs_random_usages(index):
    assert len(drawn(index, double=2, single=0, spread=5)) == 2
    with pytest.raises(BadInput, match="too few collocates"):
        drawn(index, double=0, single=0, spread=5)
