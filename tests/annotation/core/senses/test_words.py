from collections import Counter

import pytest

from annotation.core.campaigns.items import UsageDraft
from annotation.core.pairs.from_samples import PairingOptions, pairs_of
from annotation.core.senses.accuracies import WordScore, by_difficulty, by_polysemy, model_names
from annotation.core.senses.baselines import least_typical_usages, score_word
from annotation.core.senses.drawing import draw
from annotation.core.senses.features import paper_features
from annotation.core.senses.plan import SamplePlan
from annotation.core.senses.sample import Lexeme, ListedSense, SampledUsage, WordWithUsages
from huwic_base.errors import BadInput
from induction.core.corpus.building import build_index

LINE = Lexeme("line", "NOUN")


def word(*tagged, senses=()):
    usages = [
        SampledUsage(str(n), UsageDraft(f"line {text} {n}", 0, 4), tuple(sense.split()))
        for n, (text, sense) in enumerate(tagged)
    ]
    return WordWithUsages(LINE, "line.n", list(senses), usages)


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


def test_a_wrong_tag_comes_first_among_its_sense():
    tagged = [("busy phone", "phone")] * 8 + [("of new cars", "product")] * 8
    fits = least_typical_usages(word(*tagged, ("of new cars", "phone")), "phone")
    assert (len(fits), fits[0].usage.id, fits[0].likeliest_other) == (9, "16", "product")
    assert fits[0].margin < 0 < fits[1].margin


def test_any_of_several_answers_is_right():
    score = score_word(
        word(("x", "a"), ("x", "a"), ("x", "a"), ("x", "b a"), ("x", "b"), ("x", ""))
    )
    assert (score.usages, score.right["mfs"], score.has_tags) == (5, 4, False)


def test_words_are_grouped_as_in_the_papers_figures():
    scores = [
        WordScore("w", 100, senses, 1.0, True, dict.fromkeys(model_names(), right))
        for right, senses in [(20, 4), (40, 4), (70, 2), (100, 1)]
    ]
    groups = [(g.name, g.words, round(g.accuracy["mfs"], 2)) for g in by_difficulty(scores)]
    assert groups == [("0–50%", 2, 0.3), ("70–80%", 1, 0.7), ("90–100%", 1, 1)]
    assert [(g.name, g.words) for g in by_polysemy(scores)] == [("1", 1), ("2", 1), ("4", 2)]


def test_pairs_follow_the_senses_and_use_no_usage_twice():
    senses = [
        ListedSense("a", "a", coarse="g"),
        ListedSense("b", "b", coarse="g"),
        ListedSense("Other", "U"),
    ]
    line = word(*[("a", "a"), ("b", "b"), ("u", "U"), ("both", "a b")] * 10, senses=senses)
    pairs = list(pairs_of(line, PairingOptions(per_word=8)))
    assert Counter(pair.final_label for pair in pairs) == {"same": 4, "different": 4}
    assert len({usage.text for pair in pairs for usage in pair.usages}) == 16
    for pair in pairs:
        said = {usage.text.split()[1] for usage in pair.usages}
        assert said <= {"a", "b"}
        assert (len(said) == 1) == (pair.final_label == "same")
    coarse = pairs_of(line, PairingOptions(coarse=True, verify=True))
    assert {(pair.presupposed, pair.final_label) for pair in coarse} == {("same", "")}
