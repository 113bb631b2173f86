import pytest

from induction.core.corpus.languages import LANGUAGES
from induction.core.corpus.tagsets.recognition import recognise_tagset
from induction.core.corpus.tagsets.registry import analyse

# Targets, then adjectives that are none.
ADJECTIVES = {
    "ud": (
        "ADJ, ADJ Case=Nom|Degree=Pos|Number=Sing, ADJ Case=Nom|VerbForm=PartPres",
        "ADJ Degree=Cmp, ADJ Case=Acc, ADJ Number=Plur, ADJ NumType=Ord, ADJ PronType=Dem, "
        "ADJ Number[psor]=Sing",
    ),
    "emmorph": (
        "[/Adj][Nom], [Adj][Nom], [/Adj|Attr][Nom], [/N][_Adjz:i/Adj][Nom], "
        "[/V][_ImpfPtcp/Adj][Nom]",
        "[/Adj][_Comp/Adj][Nom], [Supl][/Adj][_Comp/Adj][Nom], [/Num][_Ord/Adj][Nom], "
        "[/Adj|Pro][Nom], [/Adj][Pl][Nom], [/Adj][Poss.3Sg][Nom], [/Adj][Acc]",
    ),
    "humor": (
        "MN.NOM, IK.MN.NOM, IGE._OKEP.NOM, IK.IGE._MIB.NOM, A.NOM, MIF.NOM, MN.NOM|FN.NOM",
        "MN._FOK.NOM, FF.MN._FOK.NOM, MN_NM.NOM, MN.PL.NOM, A.PSe3.NOM, IGE._OKEP.ACC",
    ),
    "msd": ("Afp-sn, App-sn, Asp-sn", "Afc-sn, Afs-sn, Afp-pn, Afp-sa, Afp-sn----s3, Mo-snl"),
    "claws": ("JJ, JB, JJh, AJ0", "JJR, JJT, AJC"),
    "penn": ("JJ", "JJR, JJS"),
}


@pytest.mark.parametrize("tagset", ADJECTIVES)
def test_targets(tagset):
    targets, others = (tags.split(", ") for tags in ADJECTIVES[tagset])
    analyses = {tag: analyse(tagset, tag) for tag in targets + others}
    assert {analysis.pos for analysis in analyses.values()} == {"ADJ"}
    assert [tag for tag in analyses if analyses[tag].is_target(LANGUAGES["hu"])] == targets


def test_number_restricts_hungarian_only():
    plural = analyse("ud", "ADJ Number=Plur")
    assert [code for code in LANGUAGES if plural.is_target(LANGUAGES[code])] == ["en", "fr"]


@pytest.mark.parametrize(
    ("tagset", "tag", "pos"),
    [
        ("emmorph", "[/N|Pro][Nom]", "PRON"),
        ("emmorph", "[/Adj][_Manner/Adv]", "ADV"),
        ("emmorph", "[/V][_Ger/N][Acc]", "NOUN"),
        ("emmorph", "[/N][Nom][Punct]", "NOUN"),
        ("humor", "FN_NM.NOM", "PRON"),
        ("humor", "TULN.NOM", "PROPN"),
        ("claws", "NP1s", "PROPN"),
        ("penn", "NNPS", "PROPN"),
        ("ud", "CONJ", "CCONJ"),
    ],
)
def test_classes(tagset, tag, pos):
    assert analyse(tagset, tag).pos == pos


@pytest.mark.parametrize("tagset", ["emmorph", "ud", "msd"])
def test_published_tag_lists(shared, tagset):
    tags = (shared / f"data/samples/tagsets/{tagset}.tsv").read_text().splitlines()
    assert recognise_tagset(tags) == tagset
    assert sum(analyse(tagset, tag).pos == "X" for tag in tags) < 0.05 * len(tags)
