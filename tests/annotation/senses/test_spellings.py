import pytest
from msgspec.structs import replace

from annotation.campaigns.models import Campaign, ItemUsage
from annotation.core.senses.sample import Lexeme
from annotation.core.senses.sense_table import respelt
from huwic_base.errors import HuwicError
from induction.core.corpus.spellings import Spellings
from induction.review.services.spellings import rule_on_spelling
from tests.fixtures.pairs import conllu

SENTENCES = [  # model-written
    "Nyílt/ADJ arc/NOUN feltűnik/VERB/feltűnik/VerbForm=Fin .",
    "Nyilt/ADJ arcz/NOUN feltünik/VERB/feltünik/VerbForm=Fin .",
    "Régi/ADJ ház/NOUN tünik/VERB/tünik/VerbForm=Fin fel .",
]


@pytest.fixture
def draw(add_corpus, huwic, tmp_path):
    (file := tmp_path / "c.conllu").write_text(conllu(*SENTENCES), "utf-8")
    add_corpus("c", file)

    def run(command, *words, options=()):
        named = (part for word in words for part in ("--word", word))
        huwic("sample", command, "s", "--corpus", "c", *named, *options)

    return run


def targets(lemma):
    usages = ItemUsage.objects.filter(item__lemma=lemma)
    return {each.text[each.start : each.end] for each in usages}


def test_a_word_is_drawn_in_all_its_spellings(draw):
    draw("draw", "feltűnik.v", "nyilt.a")
    draw("add", "arc.n")
    assert targets("feltűnik") == {"feltűnik", "feltünik", "tünik"}
    assert targets("nyilt") == {"Nyílt", "Nyilt"}
    assert targets("arc") == {"arc", "arcz"}


@pytest.mark.usefixtures("draw")
@pytest.mark.parametrize(
    ("pos", "first"), [("a", {"nyílt.a": 2}), ("n", {"arc.n": 2}), ("v", {"feltűnik.v": 3})]
)
def test_a_word_is_listed_once_for_all_its_spellings(huwic, pos, first):
    assert huwic("sample", "words", "c", "--pos", pos, "--limit", 1, "--json")["words"] == first


def test_a_sample_takes_one_spelling_of_a_word(draw):
    refusal = "arc.n and arcz.n are spellings of one word"
    with pytest.raises(HuwicError, match=refusal):
        draw("draw", "arc.n", "arcz.n")
    draw("draw", "arc.n")
    with pytest.raises(HuwicError, match=refusal):
        draw("add", "arcz.n")


def test_a_spelling_that_the_inventory_parts_is_a_word_by_itself(draw, inventory_of):
    inventory = inventory_of("nyílt : nyílt, őszinte\narc\n", "parted")
    rule_on_spelling(inventory=inventory, spelling="nyilt", same_as=None, user=None)
    draw("draw", "nyílt.a", "nyilt.a", options=["--inventory", "parted"])
    assert (targets("nyílt"), targets("nyilt")) == ({"Nyílt"}, {"Nyilt"})


@pytest.fixture
def older_sample(draw):
    """A sample in which each spelling is a word by itself."""
    draw("draw", "ház.n")
    campaign = Campaign.objects.named("s")
    campaign.origin = replace(campaign.origin, joins_spellings=False)
    campaign.save()


@pytest.mark.usefixtures("older_sample")
def test_a_stored_sample_keeps_its_reading(draw):
    draw("add", "arc.n", "feltűnik.v")
    draw("add", "arcz.n")
    assert (targets("arc"), targets("arcz")) == ({"arc"}, {"arcz"})
    assert "feltünik" not in targets("feltűnik")


def senses_by_word():
    words = Campaign.objects.named("s").words.all()
    return {
        word.name: [each.name for each in word.senses.all() if not each.is_other] for word in words
    }


def test_a_named_word_takes_its_senses_from_a_table_that_spells_it_otherwise(draw, tmp_path):
    (table := tmp_path / "t.csv").write_text("word,sense\narcz.n,face\nnyilt.a,open\n", "utf-8")
    draw("draw", "arc.n", options=["--senses", table])
    draw("add", options=["--senses", table])
    assert senses_by_word() == {"arc.n": ["face"], "nyilt.a": ["open"]}


@pytest.mark.usefixtures("older_sample")
def test_an_older_sample_adds_each_spelling_that_a_table_has(draw, tmp_path):
    (table := tmp_path / "t.csv").write_text("word,sense\narcz.n,face\nnyilt.a,open\n", "utf-8")
    draw("add", "arc.n")
    draw("add", options=["--senses", table])
    assert senses_by_word() == {"ház.n": [], "arc.n": [], "arcz.n": ["face"], "nyilt.a": ["open"]}


def test_only_the_spelling_that_lacks_senses_takes_anothers():
    arc, arcz, nyilt = Lexeme("arc", "NOUN"), Lexeme("arcz", "NOUN"), Lexeme("nyilt", "ADJ")
    lists = {arcz: ["old"], arc: ["new"], Lexeme("nyílt", "ADJ"): ["open"]}
    assert respelt(lists, [arc, nyilt], Spellings("hu")) == {
        arcz: ["old"],
        arc: ["new"],
        nyilt: ["open"],
    }
    assert respelt(lists, [nyilt], Spellings("hu", {"nyilt": None})) == lists
