from induction.core.corpus.word_classes import WordClass
from induction.core.review.edits.decisions import FollowRules, SetAsideOrKeep
from induction.core.review.edits.notes import MarkSentence, RecordCounterExample
from induction.review.selectors.accepted import accepted_adjectives
from tests.fixtures.inventories import edit


def test_what_pairs_are_built_from(typed_inventory, noisy, django_assert_num_queries):
    combination = RecordCounterExample("lármás", "taps", "web")
    edit(noisy, FollowRules(), combination, MarkSentence("c", "d", 1, "taps", True))
    edit(
        typed_inventory.adjectives.get(lemma="fehér"),
        FollowRules(),
        SetAsideOrKeep(WordClass.COLOUR, True),
    )
    with django_assert_num_queries(2):  # adjectives, and their histories
        (adjective,) = accepted_adjectives(typed_inventory)
    assert (adjective.suspended, adjective.marks[0].good) == ({frozenset({1, 2})}, True)
