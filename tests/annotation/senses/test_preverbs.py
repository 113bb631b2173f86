import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from annotation.campaigns.models import Campaign, ItemUsage
from huwic_base.errors import HuwicError
from huwic_base.jobs.models import Job
from tests.fixtures.pairs import conllu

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


@pytest.mark.usefixtures("draw")
def test_the_list_of_verbs_counts_a_separated_preverb_with_its_verb(huwic):
    listed = huwic("sample", "words", "c", "--pos", "v", "--json")["words"]
    assert list(listed.items()) == [("feltűnik.v", 2), ("tűnik.v", 1), ("áll.v", 1)]


def test_the_list_of_verbs_counts_the_auxiliaries_that_are_drawn(add_corpus, huwic, tmp_path):
    sentences = [  # model-written
        f"Holnap írni/VERB/ír/VerbForm=Inf fog/VERB/fog/{FINITE} .",
        f"Régi/ADJ ház/NOUN van/VERB/van/{FINITE} .",
    ]
    (file := tmp_path / "c.conllu").write_text(conllu(*sentences), "utf-8")
    add_corpus("c", file)
    listed = huwic("sample", "words", "c", "--pos", "v", "--json")["words"]
    assert listed == {"fog.v": 1, "van.v": 1, "ír.v": 1}
    huwic("sample", "draw", "s", "--corpus", "c", "--word", "fog.v", "--word", "van.v")
    assert (marked("fog"), marked("van")) == ([("fog", "")], [("van", "")])


@pytest.mark.usefixtures("draw")
def test_the_api_counts_the_verbs_in_one_job(linguist, client_of, finish_job):
    client, address = client_of(linguist), "/api/v1/corpora/c/words/?pos=v"
    assert [client.get(address).status_code for _time in range(2)] == [202, 202]
    finish_job(Job.objects.get(kind="find-relations"))
    assert client.get(address).json()["results"][0] == {"word": "feltűnik.v", "frequency": 2}


@pytest.mark.usefixtures("draw")
def test_the_page_lists_the_verbs_on_request_and_keeps_what_is_ticked(
    linguist, page_of, finish_job
):
    page = page_of(linguist)
    page.goto("/new/sample/")
    page.get_by_label("ház").check()
    assert not Job.objects.filter(kind="find-relations").exists()
    page.get_by_role("button", name="List the verbs").click()
    expect(page.locator("#words-VERB")).to_contain_text("The verbs are being counted")
    finish_job(Job.objects.get(kind="find-relations"))
    expect(page.get_by_label("feltűnik 2")).to_be_visible()
    expect(page.get_by_label("ház")).to_be_checked()


@pytest.mark.usefixtures("draw")
def test_the_page_says_when_the_count_of_verbs_waits_or_fails(linguist, page_of):
    page = page_of(linguist)
    page.goto("/new/sample/")
    page.get_by_role("button", name="List the verbs").click()
    expect(page.locator("#words-VERB")).to_contain_text("No worker is available")
    Job.objects.filter(kind="find-relations").update(state="failed")
    expect(page.locator("#words-VERB [role=alert]")).to_contain_text("Failed")
    page.get_by_role("button", name="List the verbs").click()
    expect(page.locator("#words-VERB progress")).to_be_visible()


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
