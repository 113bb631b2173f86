import pytest

from annotation.core.campaigns.origins import Ceiling, Imported, SourceCredit, read_origin
from annotation.core.pairs.origins import PAIR_ORIGINS, DrawnPairs, PairedSample
from annotation.core.senses.origins import SAMPLE_ORIGINS, DrawnSample, ImportedSample
from huwic_base.errors import Refused

CORPORA = [{"name": "novels", "licence": "CC0", "citation": "ELTE"}]
PLAN = {"double": 3, "single": 1, "unannotated": 0, "seed": 7}
ADDITIONS = [{"corpus": "novels", "words": ["ház.n"], **PLAN}]
RECIPE = {
    "per_adjective": 4,
    "different_percent": 50,
    "seed": 1,
    "min_score": None,
    "weights": {"spelling": 0.5},
    "only": ["novels"],
    "exclude": [],
    "quotas": {},
}
DRAWN = {
    "inventory": "senses",
    "recipe": RECIPE,
    "runs": [{"name": "first", "parameters": {"method": "dense", "cutoff": 0.7}}],
    "funnel": [["Adjectives in the inventory", 12]],
    "top_ups": [{"label": "same", "per_adjective": 3, "decoys": 1, "items": 9}],
}
PAIRING = {"per_word": 20, "coarse": False, "verify": True, "seed": 0}


@pytest.mark.parametrize(
    ("fields", "kinds", "expected"),
    [
        (DRAWN, PAIR_ORIGINS, DrawnPairs),
        ({"file": "pairs.tsv"}, PAIR_ORIGINS, Imported),
        ({"ceiling_of": "pilot-v2"}, PAIR_ORIGINS, Ceiling),
        ({"sample": "words", "pairing": PAIRING}, PAIR_ORIGINS, PairedSample),
        ({"plan": PLAN, "additions": ADDITIONS}, SAMPLE_ORIGINS, DrawnSample),
        ({"file": "corpus.xml", "additions": ADDITIONS}, SAMPLE_ORIGINS, ImportedSample),
    ],
)
def test_version_1_is_read_whole(fields, kinds, expected):
    origin = read_origin({"version": 1, "corpora": CORPORA, **fields}, kinds)
    assert type(origin) is expected
    stored = origin.as_json()
    if expected is DrawnPairs:
        fields = {
            **fields,
            "recipe": {**RECIPE, "difficulty": "any", "reuse_sentences": True},
            "top_ups": [DRAWN["top_ups"][0] | {"reuse_sentences": True}],
            "narrow": [],
            "further_inventories": [],
            "senses": [],
            "has_uncounted_swaps": False,
        }
    if kinds is SAMPLE_ORIGINS:
        fields = {**fields, "additions": [ADDITIONS[0] | {"spread": 0}]}
        fields |= {"joins_preverbs": False, "joins_spellings": False}
        fields |= {"plan": PLAN | {"spread": 0}} if "plan" in fields else {}
    assert stored == {"version": 2, "kind": stored["kind"], "corpora": CORPORA, **fields}
    assert read_origin(stored, kinds) == origin


def test_a_later_version_is_refused():
    with pytest.raises(Refused, match="newer version"):
        read_origin({"version": 3, "kind": "imported", "file": "pairs.tsv"}, PAIR_ORIGINS)


def test_a_file_or_a_deleted_corpus_keeps_its_credit_beside_a_later_corpus_of_its_name():
    earlier, later, corrected = (SourceCredit("novels", each) for each in ("CC0", "", "CC BY"))
    origin = Imported(file="novels", corpora=(earlier, later))
    assert origin.with_credits({"novels": corrected}).corpora == (earlier, corrected)
