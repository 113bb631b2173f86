from annotation.core.senses.accuracies import WordScore, by_difficulty, by_polysemy, model_names
from annotation.core.senses.baselines import least_typical_usages, score_word
from tests.fixtures.samples import tagged_word


def test_a_wrong_tag_comes_first_among_its_sense():
    tagged = [("busy phone", "phone")] * 8 + [("of new cars", "product")] * 8
    fits = least_typical_usages(tagged_word(*tagged, ("of new cars", "phone")), "phone")
    assert (len(fits), fits[0].usage.id, fits[0].likeliest_other) == (9, "16", "product")
    assert fits[0].margin < 0 < fits[1].margin


def test_any_of_several_answers_is_right():
    score = score_word(
        tagged_word(("x", "a"), ("x", "a"), ("x", "a"), ("x", "b a"), ("x", "b"), ("x", ""))
    )
    assert (score.usages, score.right["mfs"], score.has_tags) == (5, 4, False)


def test_the_most_frequent_sense_gets_its_share_where_senses_are_about_tied():
    tied = [("x", "a"), ("x", "b")] * 5
    assert score_word(tagged_word(*tied)).right["mfs"] == 5
    assert score_word(tagged_word(*tied, ("x", "b"))).right["mfs"] == 6


def test_words_are_grouped_as_in_the_papers_figures():
    scores = [
        WordScore("w", 100, senses, 1.0, True, dict.fromkeys(model_names(), right))
        for right, senses in [(20, 4), (40, 4), (70, 2), (100, 1)]
    ]
    groups = [(g.name, g.words, round(g.accuracy["mfs"], 2)) for g in by_difficulty(scores)]
    assert groups == [("0–50%", 2, 0.3), ("70–80%", 1, 0.7), ("90–100%", 1, 1)]
    assert [(g.name, g.words) for g in by_polysemy(scores)] == [("1", 1), ("2", 1), ("4", 2)]
