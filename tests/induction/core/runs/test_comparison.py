from induction.core.classes.candidates import CandidateSense
from induction.core.runs.comparison import compare


def senses(adjective, *described):
    """Each is "substitute noun noun ..."."""
    return [
        CandidateSense(adjective, (adjective, substitute), tuple(nouns))
        for substitute, *nouns in map(str.split, described)
    ]


def test_each_ambiguous_adjective_gets_its_kind_of_difference():
    first = [
        *senses("zajos", "lármás város utca", "viharos taps"),
        *senses("éles", "hegyes kés", "erős hang"),
        *senses("drága", "kedves anya", "értékes ékszer"),
        *senses("gyér", "ritkás haj", "derengő fény"),
        *senses("kerek", "gömbölyű arc"),
    ]
    second = [
        *senses("zajos", "viharos taps", "lármás utca város"),
        *senses("éles", "hegyes kés kard", "erős hang"),
        *senses("drága", "kedves anya", "költséges út"),
        *senses("gyér", "ritkás haj"),
        *senses("édes", "cukros tea", "kedves anya"),
    ]
    assert {row.adjective: row.difference for row in compare(first, second)} == {
        "zajos": "same",
        "éles": "other_nouns",
        "drága": "other_cliques",
        "gyér": "only_first",
        "édes": "only_second",
    }
