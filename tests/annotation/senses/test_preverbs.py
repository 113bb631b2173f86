import pytest
from msgspec.structs import replace

from annotation.campaigns.models import Campaign, ItemUsage
from huwic_base.errors import HuwicError

FINITE = "Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin"
SENTENCES = [  # model-written
    "Nem/nem/ADV tűnik/tűnik/VERB fel/fel/ADV ././PUNCT",
    "Hamar/hamar/ADV feltűnik/feltűnik/VERB ././PUNCT",
    "Jónak/jó/ADJ tűnik/tűnik/VERB ././PUNCT",
    "Régi/régi/ADJ ház/ház/NOUN áll/áll/VERB ././PUNCT",
]
FEATURES = {"VERB": FINITE, "ADJ": "Case=Nom|Degree=Pos", "NOUN": "Case=Nom"}


@pytest.fixture
def draw(add_corpus, huwic, tmp_path):
    lines = []
    for sentence in SENTENCES:
        for number, token in enumerate(sentence.split(), 1):
            form, lemma, pos = token.split("/")
            cells = [str(number), form, lemma, pos, "_", FEATURES.get(pos, "_"), *"____"]
            lines.append("\t".join(cells))
        lines.append("")
    (file := tmp_path / "c.conllu").write_text("\n".join(lines) + "\n", "utf-8")
    add_corpus("c", file)
    return lambda command, word: huwic("sample", command, "s", "--corpus", "c", "--word", word)


def marked(lemma, campaign="s"):
    usages = ItemUsage.objects.filter(item__campaign__name=campaign, item__lemma=lemma)
    return sorted(
        (each.text[each.start : each.end], each.text[each.preverb_start : each.preverb_end or 0])
        for each in usages
    )


def as_stored_before_preverbs_were_joined():
    campaign = Campaign.objects.named("s")
    campaign.origin = replace(campaign.origin, joins_preverbs=False)
    campaign.save()


def test_a_separated_preverb_belongs_to_its_verb(draw, huwic, tmp_path):
    draw("draw", "tűnik.v")
    draw("add", "feltűnik.v")
    assert marked("tűnik") == [("tűnik", "")]
    assert marked("feltűnik") == [("feltűnik", ""), ("tűnik", "fel")]

    huwic("export", "s", out := tmp_path / "out", "--format", "senseval")
    assert "Nem <head>tűnik</head> fel" in (out / "corpus.xml").read_text()
    assert "The `<head>` is the verb alone" in (out / "README.md").read_text()
    huwic("sample", "import", "again", out / "corpus.xml")
    assert marked("feltűnik", "again") == marked("feltűnik")


@pytest.mark.parametrize(("stored", "usages"), [("áll.v", 2), ("ház.n", 1)])
def test_an_added_verb_is_read_like_the_samples_other_verbs(draw, stored, usages):
    draw("draw", stored)
    as_stored_before_preverbs_were_joined()
    draw("add", "tűnik.v")
    draw("add", "feltűnik.v")
    assert (len(marked("tűnik")), len(marked("feltűnik"))) == (usages, 3 - usages)


def test_an_old_spelling_of_a_preverb_is_explained(draw):
    with pytest.raises(HuwicError, match="Write the preverb “föl” as “fel”"):
        draw("draw", "föltűnik.v")
