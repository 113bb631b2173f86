import random
from collections import Counter
from statistics import mean

import numpy as np
import pytest

from annotation.core.pairs.drawing import PairDraw
from annotation.core.pairs.recipe import Recipe, parse_quotas
from annotation.core.pairs.usage_reader import UsageReader
from annotation.core.pairs.words import (
    MarkedSentence,
    SenseToPair,
    WordToPair,
    related_words,
    with_updated_confidences,
)
from huwic_base.errors import BadInput
from induction.core.classes.algebra import unit
from induction.core.classes.collocate_space import CollocateSpace
from induction.core.corpus.usages import Address


def sentence(adjective, noun, extra=4):
    chance = random.Random(f"{adjective} {noun} {extra}")
    filler = " ".join(f"szó{chance.randrange(10**6)}" for _word in range(extra))
    return f"Az {adjective}/ADJ {noun}/NOUN {filler} áll/VERB ."


def nouns(stem, count):
    return [f"{stem}{number}" for number in range(count)]


def adjective(lemma="éles", sizes=(2, 2), **more):
    senses = [
        SenseToPair(stem, [lemma], nouns(stem, size))
        for stem, size in zip("xyz", sizes, strict=False)
    ]
    return WordToPair(lemma, senses, **more)


def sentences_for(*adjectives):
    return [sentence(a.lemma, noun) for a in adjectives for s in a.senses for noun in s.collocates]


def space_of(vectors):
    """Nouns of one kind, with these vectors."""
    count = len(vectors)
    rows = unit(np.array(list(vectors.values()), dtype=np.float32).reshape(count, count and -1))
    ones = np.ones(count, dtype=np.float32)
    return CollocateSpace("hu", list(vectors), ones, rows, ones[:, None], ones > 0)


def draw(adjectives, index, space=None, **recipe):
    reader = UsageReader({"hu": index}, Recipe(**{"difficulty": "any"} | recipe))
    drawing = PairDraw(adjectives, reader, space or space_of({}))
    return list(drawing), {each.lemma: each for each in drawing.yields}


def usages_of(items):
    return [usage for item in items for usage in item.usages]


def test_each_adjective_is_told_why_it_has_no_more(tagged_index):
    suspended = frozenset({frozenset("xy")})
    attested = [
        adjective("full", (13, 13)),
        adjective("nouns", (3, 2)),
        adjective("suspended", (1, 1), suspended=suspended),
        adjective("one_sense", (4,)),
    ]
    others = [adjective("sentences", (1, 1)), adjective("unattested", (1, 1))]
    lacking = [sentence("sentences", "x0"), "sentences/ADJ y0/NOUN ,", sentence("unattested", "x0")]
    _items, yields = draw(attested + others, tagged_index(text=sentences_for(*attested) + lacking))
    assert {lemma: each.limit for lemma, each in yields.items()} == {
        lemma: lemma for lemma in yields
    }
    assert [(yields[name].same, yields[name].different) for name in ("full", "nouns")] == [
        (3, 7),
        (1, 1),
    ]


def test_a_sentence_with_two_targets_is_used_once(tagged_index):
    shared = "Az éles/ADJ x0/NOUN mellett a tompa/ADJ x0/NOUN áll/VERB ."
    text = [shared, shared.replace(".", "!"), sentence("éles", "y0"), sentence("tompa", "y0")]
    items, _yields = draw(
        [adjective("éles", (1, 1)), adjective("tompa", (1, 1))], tagged_index(text=text)
    )
    assert len(items) == 1


def test_marks_come_before_scores(tagged_index):
    text = [
        sentence("éles", "x0"),
        "ezért éles/ADJ x0/NOUN",
        sentence("éles", "y0"),
        sentence("éles", "y0", 24),
    ]
    index = tagged_index(text=text)
    document = index.concordance("éles")[0].sentence.address.document
    marks = [
        MarkedSentence("hu", Address(document, 2), "x0", True),
        MarkedSentence("hu", Address(document, 3), "y0", False),
    ]
    for given, numbers in ([], [1, 3]), (marks, [2, 4]):
        items, _yields = draw([adjective(sizes=(1, 1), marks=given)], index)
        assert sorted(usage.sentence_number for usage in usages_of(items)) == numbers


def test_a_corpus_without_any_good_sentence_still_gives_pairs(tagged_index):
    index = tagged_index(speech=["hát éles/ADJ x0/NOUN", "meg éles/ADJ y0/NOUN"])
    assert len(draw([adjective()], index)[0]) == 1
    assert not draw([adjective()], index, min_score=0.4)[0]


@pytest.fixture
def genres(tagged_index):
    """Sense x is mostly in long sentences of novels, and sense y mostly in short ones of news."""
    adjectives = [adjective(f"a{number}", (10, 10)) for number in range(40)]
    sources = {"novels": [], "news": []}
    for each in adjectives:
        for sense in each.senses:
            for place, noun in enumerate(sense.collocates):
                is_novel = (sense.id == "x") == (place < 7)
                extra = 14 if is_novel else 4
                sources["novels" if is_novel else "news"].append(sentence(each.lemma, noun, extra))
    return adjectives, tagged_index(**sources)


def test_nothing_but_meaning_gives_the_label_away(genres):
    items, _yields = draw(*genres)
    same, different = (
        [i.usages for i in items if i.presupposed == label] for label in ("same", "different")
    )

    def gap(measure):
        return abs(
            mean(measure(*pair) for pair in same) - mean(measure(*pair) for pair in different)
        )

    assert gap(lambda a, b: a.source == b.source) < 0.04  # at random, about 0.12
    assert gap(lambda a, b: len(a.text) + len(b.text)) < 8
    assert 0.4 < mean(first.sense == "x" for first, _second in different) < 0.6


def test_the_seed_decides(genres):
    adjectives, index = genres
    first = draw(adjectives[:3], index, seed=1)[0]
    assert first == draw(adjectives[2::-1], index, seed=1)[0]
    assert first != draw(adjectives[:3], index, seed=2)[0]


def test_filters_and_quotas_hold(genres):
    adjectives, index = genres

    def sources(**recipe):
        items, yields = draw(adjectives[:8], index, **recipe)
        return Counter(usage.source for usage in usages_of(items)), yields["a0"].limit

    assert (
        set(sources(exclude=("novels",))[0]) == set(sources(only=("hu/ne*",))[0]) == {"news.conllu"}
    )
    counts, limit = sources(quotas={"novels": 25})
    assert 0.15 < counts["novels.conllu"] / counts.total() <= 0.25
    assert limit == "quota"
    with pytest.raises(BadInput, match=r"“novel” matches no source. There are: hu/news"):
        sources(exclude=("novel",))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Recipe(per_adjective=0), "per-adjective is 0, but must be .* 1 to 100"),
        (lambda: Recipe(weights={"beauty": 1}), "no criterion “beauty”"),
        (lambda: Recipe(weights={"rare": float("nan")}), "must be from 0 to 1"),
        (lambda: parse_quotas(["novels"]), "not of the form novels=40"),
        (lambda: parse_quotas(["novels=0.4"]), "whole percentage"),
    ],
)
def test_bad_settings_are_named(make, cause):
    with pytest.raises(BadInput, match=cause):
        make()


def test_related_adjectives_share_a_clique_and_a_noun():
    sharp = WordToPair("éles", [SenseToPair("1", ["éles", "hegyes", "metsző"], ["kés"])])
    pointed = WordToPair("hegyes", [SenseToPair("1", ["hegyes"], ["kés"])])
    cutting = WordToPair("metsző", [SenseToPair("1", ["metsző"], ["szél"])])
    assert related_words([sharp, pointed, cutting]) == {
        "éles": ["hegyes"],
        "hegyes": [],
        "metsző": [],
    }


def test_verdicts_move_the_confidence():
    verdicts = [("éles", frozenset("xy"), False)] * 2 + [("éles", frozenset("xz"), True)] * 2
    (updated,) = with_updated_confidences([adjective(sizes=(1, 1, 1))], verdicts)
    assert updated.distinctions() == {(0, 1): 0.25, (0, 2): 0.75, (1, 2): 0.5}


def test_copies_of_a_sentence_do_not_hide_a_better_one(tagged_index):
    copies = ["Ezért az éles/ADJ x0/NOUN már régóta nagyon csendben áll/VERB ."] * 20
    good = sentence("éles", "x0", 18)
    index = tagged_index(text=[*copies, good, sentence("éles", "y0")])
    items, _yields = draw([adjective(sizes=(1, 1))], index, min_score=0.4)
    assert sorted(usage.sentence_number for usage in usages_of(items)) == [21, 22]
