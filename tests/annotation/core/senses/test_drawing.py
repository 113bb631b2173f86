from collections import Counter

import pytest

from annotation.core.senses.drawing import draw
from annotation.core.senses.features import paper_features
from annotation.core.senses.plan import SamplePlan
from annotation.core.senses.sample import Lexeme
from huwic_base.errors import BadInput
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
