from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from huwic_base.errors import Cancelled
from huwic_base.progress import Progress
from induction.core.classes import proposing, space
from induction.core.classes.candidates import CandidateSense, passes_rules
from induction.core.classes.collocate_space import CollocateSpace
from induction.core.classes.model import ClassModel
from induction.core.classes.proposing import main_classes, proposed_senses
from induction.core.classes.scoring import Scorer
from induction.core.classes.settings import ClassSettings
from induction.core.classes.syntax import SyntaxCounts
from induction.core.corpus.counts import Counts
from induction.core.corpus.languages import LANGUAGES

ENGLISH = LANGUAGES["en"]
BLADES = {"knife", "blade", "sword", "axe", "razor", "dagger", "spear", "scythe"}
WORDS = {"remark", "reply", "rebuke", "retort", "protest", "comment", "answer", "opinion"}


def counts_of(phrases):
    adjectives, nouns = (sorted({phrase[side] for phrase in phrases}) for side in (0, 1))
    pairs = np.zeros((len(adjectives), len(nouns)), dtype=np.int64)
    for (adjective, noun), count in Counter(phrases).items():
        pairs[adjectives.index(adjective), nouns.index(noun)] = count
    return Counts(adjectives, nouns, pairs.sum(axis=1), pairs.sum(axis=0), csr_array(pairs))


def lookup_in(vectors):
    def lookup(words):
        found = [word for word in words if word in vectors]
        return found, np.array([vectors[word] for word in found], dtype=np.float32)

    return lookup


def sense(*nouns, adjective="sharp"):
    return CandidateSense(adjective, (adjective,), nouns)


def senses_of(scored):
    return {found.members: set(found.nouns) for found in scored.senses}


@pytest.fixture(scope="module")
def counts(made_up_phrases):
    return counts_of(made_up_phrases * 2)


@pytest.fixture(scope="module")
def model(counts):
    return ClassModel(counts, ENGLISH)


@pytest.fixture(scope="module")
def vectors(counts):
    """Nouns with the same adjectives lie close together, as do adjectives with the same nouns."""
    random = np.random.default_rng(1)
    pairs = counts.pairs.toarray()
    nouns = pairs.T @ random.standard_normal((len(pairs), 24))
    nouns += 0.2 * random.standard_normal(nouns.shape)
    return dict(zip(counts.nouns + counts.adjectives, [*nouns, *pairs @ nouns], strict=True))


SHARP = {("honed", "pointed", "sharp"): BLADES, ("caustic", "scathing", "sharp"): WORDS}


def test_the_ambiguous_adjective_is_found_without_vectors(model):
    [sharp] = model.induce()
    assert senses_of(sharp) == SHARP
    assert 0 < sharp.confidence == sharp.pair_confidence[0, 1] < 1


@pytest.mark.parametrize("every", [1, 3, 1000], ids=["all words", "a third", "one word"])
def test_vectors_may_cover_any_part_of_the_words(counts, vectors, every):
    some = dict(list(vectors.items())[::every])
    [sharp] = ClassModel(counts, ENGLISH, lookup_in(some)).induce()
    assert [set(found.nouns) for found in sharp.senses] in ([BLADES, WORDS], [WORDS, BLADES])
    for found in sharp.senses:
        assert any(set(found.members) <= set(own) and found.nouns[0] in SHARP[own] for own in SHARP)


def test_vectors_of_other_words_are_as_good_as_none(counts, model):
    [sharp] = ClassModel(counts, ENGLISH, lookup_in({"kés": [1, 0]})).induce()
    assert sharp.confidence == model.induce()[0].confidence


def test_a_vector_places_a_noun_that_was_seen_once(made_up_phrases, vectors):
    counts = counts_of([*made_up_phrases * 2, ("sharp", "sabre")])
    assert ("sabre",) in ClassModel(counts, ENGLISH).group(["sabre", "knife"])
    model = ClassModel(counts, ENGLISH, lookup_in(vectors | {"sabre": vectors["sword"]}))
    assert model.group(["sabre", "dog", "knife"]) == [("sabre", "knife"), ("dog",)]


def test_a_language_needs_no_list_of_kinds(counts, monkeypatch):
    monkeypatch.setitem(LANGUAGES, "xx", replace(ENGLISH, code="xx"))
    [sharp] = ClassModel(counts, LANGUAGES["xx"]).induce()
    assert senses_of(sharp) == SHARP


def test_the_same_input_gives_the_same_result(counts, vectors):
    [first], [second] = (ClassModel(counts, ENGLISH, lookup_in(vectors)).induce() for _ in "12")
    assert first.senses == second.senses
    assert first.pair_confidence.tobytes() == second.pair_confidence.tobytes()


def test_classes_that_are_sure_to_differ_stay_apart_and_the_others_join():
    classes = [np.arange(size) for size in (2, 3, 2, 1, 2)]
    sense_of = np.array([0, 1, 0, 2, 2])
    confidences = np.where(sense_of[:, None] == sense_of, 0.2, 0.8)
    assert proposed_senses(classes, confidences) == [[0, 2], [1], [3, 4]]
    assert len(proposed_senses(classes, confidences / 2)) == 2
    assert proposed_senses(classes[2:4], confidences[2:4, 2:4]) == []


def test_the_commonest_classes_are_taken_until_they_cover_enough(made_up_phrases, monkeypatch):
    monkeypatch.setattr(proposing, "USUAL_CLASSES", 2)
    every_noun = [("odd", noun) for noun in {noun for _adjective, noun in made_up_phrases}]
    phrases = made_up_phrases * 2 + every_noun + [("odd", "soup")] * 40 + [("odd", "oak")] * 20
    word_space = ClassModel(counts_of(phrases), ENGLISH).space
    classes = main_classes(word_space, word_space.row_of["odd"], ClassSettings())
    heads = [word_space.collocates.words_at(columns)[0] for columns in classes]
    assert heads[:2] == ["soup", "oak"]
    assert len(classes) == 6  # 108 of its 156 usages, where five classes have 100


def test_spellings_are_one_word_and_one_collocate(made_up_phrases):
    old = {"sharp": "sürű", "knife": "arcz"}
    new = {"sharp": "sűrű", "knife": "arc"}
    phrases = [
        (names.get(a, a), names.get(n, n)) for names in (old, new) for a, n in made_up_phrases
    ]
    model = ClassModel(counts_of(phrases), LANGUAGES["hu"])
    [dense] = [scored for scored in model.induce() if "r" in scored.adjective]
    assert dense.adjective == "sűrű"
    assert BLADES - {"knife"} | {"arc"} in senses_of(dense).values()
    assert model.score(
        [sense("arcz", "axe", adjective="sürű"), sense("remark", "reply", adjective="sürű")]
    )[0].confidence


def test_a_stored_space_cuts_the_classes_of_the_run(model, tmp_path):
    model.space.collocates.save(tmp_path)
    [sharp] = model.induce()
    counts = dict.fromkeys([*BLADES, *WORDS, "unseen"], 2)
    found = CollocateSpace.load(tmp_path).classes(counts)
    assert found == [own for classes in sharp.classes for own in classes]


def test_a_vague_noun_supports_no_sense(counts):
    [sharp] = ClassModel(counts, replace(ENGLISH, vague_nouns=frozenset({"axe"}))).induce()
    assert senses_of(sharp)["honed", "pointed", "sharp"] == BLADES - {"axe"}


@pytest.mark.parametrize(
    ("renamed", "found"), [("sharp", []), ("honed", [{"pointed", "caustic", "scathing"}])]
)
def test_a_word_set_aside_is_neither_split_nor_a_near_synonym(made_up_phrases, renamed, found):
    phrases = [("such" if word == renamed else word, noun) for word, noun in made_up_phrases * 2]
    ranking = ClassModel(counts_of(phrases), ENGLISH).induce()
    assert [
        {w for each in scored.senses for w in each.near_synonyms} for scored in ranking
    ] == found


def test_a_quality_is_surer_than_a_relation(model):
    row = model.space.row_of["sharp"]
    classes = [model.space.collocates.columns(nouns) for nouns in (BLADES, WORDS)]

    def confidence(syntax):
        scorer = Scorer(model.space, {"sharp": syntax})
        return scorer.confidences(row, model.neighbours[row], classes)[0, 1]

    plain = confidence(SyntaxCounts(tokens=32))
    assert confidence(SyntaxCounts(tokens=32, coordinated=10)) > plain
    assert confidence(SyntaxCounts(tokens=60)) > plain


def test_given_senses_get_the_scores_of_induced_ones(model):
    [induced] = model.induce()
    [scored] = model.score(induced.senses)
    assert scored.senses == induced.senses
    assert scored.pair_confidence == pytest.approx(induced.pair_confidence, abs=0.001)


def test_a_split_within_a_class_scores_low(model):
    given_senses = [
        sense("knife", "axe"),
        sense("soup", "stew", adjective="tasty"),
        sense("sword", "razor"),
        sense("cake", "pie", adjective="tasty"),
        sense("remark", "reply"),
    ]
    sharp, tasty = model.score(given_senses)
    assert sharp.senses == tuple(given_senses[::2])
    assert 3 * sharp.pair_confidence[0, 1] < sharp.pair_confidence[0, 2]
    assert 3 * tasty.confidence < sharp.confidence


@pytest.mark.parametrize(
    "senses",
    [
        [sense("knife", "axe")],
        [sense("knife", "axe"), sense()],
        [sense("knife", "axe"), sense("unseen", "unheard")],
        [sense("knife", "axe"), sense("remark", "thing")],
        [sense("knife", "axe", adjective="new"), sense("remark", "reply", adjective="new")],
    ],
)
def test_senses_without_evidence_give_no_confidence(model, senses):
    [scored] = model.score(senses)
    assert scored.confidence == 0
    assert scored.pair_confidence.shape == (len(senses), len(senses))


def test_a_hub_is_ranked_last(model):
    hub = [sense("knife", "axe"), sense("remark", "reply")] * 16
    plain = [sense("soup", "stew", adjective="tasty"), sense("cake", "pie", adjective="tasty")]
    tasty, sharp = model.score(hub + plain)
    assert (tasty.adjective, sharp.confidence > tasty.confidence) == ("tasty", True)


def test_nouns_are_grouped_largest_class_first(model):
    nouns = ["soup", "unseen", "knife", "dog", "axe", "knife", "razor", "stew"]
    assert model.group(nouns) == [
        ("knife", "axe", "razor"),
        ("soup", "stew"),
        ("dog",),
        ("unseen",),
    ]
    assert model.group([]) == []


def test_past_the_limits_the_rarest_words_go(made_up_phrases, monkeypatch):
    monkeypatch.setattr(space, "MAX_COLLOCATES", 16)
    monkeypatch.setattr(space, "MAX_WORDS", 30)
    model = ClassModel(counts_of(made_up_phrases * 2), ENGLISH)
    assert set(model.space.collocates.words) == BLADES | WORDS


def test_the_work_can_be_cancelled(model):
    class Unwanted(Progress):
        def advance(self, amount=1):
            raise Cancelled

    with pytest.raises(Cancelled):
        model.induce(progress=Unwanted())


ADJECTIVES = st.sampled_from([f"a{letter}" for letter in "abcdefghijkl"])
NOUNS = st.sampled_from([f"n{first}{second}" for first in "abcde" for second in "abcdef"])


@pytest.mark.filterwarnings("error")
@given(st.dictionaries(ADJECTIVES, st.lists(NOUNS, max_size=14)), st.booleans())
def test_any_counts_give_well_formed_senses(nouns_of, with_vectors):
    phrases = [(adjective, noun) for adjective, own in nouns_of.items() for noun in own * 3]
    counts = counts_of(phrases)
    vectors = {word: [ord(word[1]) - 99, ord(word[-1]) - 99] for word in counts.nouns}
    model = ClassModel(counts, ENGLISH, lookup_in(vectors) if with_vectors else None)
    ranking = model.induce()
    assert ranking == sorted(ranking, key=lambda scored: -scored.confidence)
    for scored in ranking:
        nouns = [noun for found in scored.senses for noun in found.nouns]
        assert len(set(nouns)) == len(nouns)
        assert set(nouns) <= set(nouns_of[scored.adjective])
        assert passes_rules((found.nouns for found in scored.senses), set())
        assert 0 < scored.confidence <= 1
