import pytest
from django.core.files.base import ContentFile
from django.urls import reverse

from induction.core.classes.candidates import CandidateSense
from induction.core.corpus.word_classes import WordClass
from induction.core.review.appraisals import Proposal
from induction.core.review.edits.decisions import Accept, AcceptPassing, SetAsideOrKeep
from induction.core.review.edits.shaping import AddNouns
from induction.core.review.entries import Entry, Sense, SenseState
from induction.review.models import Inventory
from induction.review.selectors.accepted import accepted_adjectives
from induction.review.selectors.exporting import export
from induction.review.selectors.queue import QueueFilter
from induction.review.selectors.spellings import joined_spellings
from induction.review.services import bulk, inventories, merging
from induction.review.services.adjectives import add_adjective
from induction.review.services.entries import Draft, new_adjective, store
from induction.runs.models import Candidate
from tests.fixtures.inventories import edit

BAD = "rossz : rossz, hitvány\nbor, bór\nrossz : rossz, gonosz\nlélek, szív\n"
PROPOSED = {
    "olyan": {"ilyen": "ház kert", "akkora": "zaj lárma"},
    "nyilt": {"őszinte": "arcz beszéd", "tágas": "mező tenger", "sík": "út ut"},
    "nyílt": {"őszinte": "arc szív sziv", "olyan másik": "seb törés"},
}


@pytest.fixture
def old_print_run(demo_run, monkeypatch):
    """A run that proposes `PROPOSED`, the surest first."""
    rows = demo_run.candidates.all()
    Candidate.objects.exclude(pk__in=[row.pk for row in rows[: len(PROPOSED)]]).delete()
    proposals = []
    for rank, (row, (word, senses)) in enumerate(zip(rows.all(), PROPOSED.items(), strict=True), 1):
        Candidate.objects.filter(pk=row.pk).update(adjective=word)
        own = [
            CandidateSense(word, (word, *m.split()), tuple(n.split())) for m, n in senses.items()
        ]
        sure = [[90] * len(own)] * len(own)
        proposals.append((word, Proposal("dense", rank, 1 / rank, own, sure, [[]] * len(own))))
    monkeypatch.setattr(merging, "proposals", lambda run, among: proposals)
    return demo_run


def senses_of(row):
    return {sense.words[1:]: set(sense.nouns) for sense in row.entry.senses}


def test_a_new_inventory_joins_spellings_and_sets_pronouns_aside(old_print_run):
    made = inventories.create_inventory(name="new", run=old_print_run, accept_passing=True)
    pronoun, word = made.adjectives.all()
    assert (pronoun.state, pronoun.entry.accepted, word.lemma) == ("set_aside", [], "nyílt")
    assert senses_of(word) == {
        ("őszinte",): {"arcz", "beszéd", "szív"},
        ("tágas",): {"mező", "tenger"},
        ("sík",): {"út"},
        (): {"seb", "törés"},
    }
    assert [sense.nouns for sense in word.entry.senses if sense.is_open] == [("út",)]
    assert {pair[:2] for pair in word.appraisal.pairs} == {(1, 2), (1, 3), (2, 3)}
    assert edit(pronoun, SetAsideOrKeep(WordClass.PRONOUN, set_aside=False)).state == "open"
    assert add_adjective(inventory=made, lemma="nyilt") == word
    top = inventories.create_inventory(name="top", run=old_print_run, top=1)
    assert top.adjectives.get().lemma == "nyílt"


def test_a_merge_finds_the_entry_in_any_spelling_and_is_undone(old_print_run, inventory_of):
    inventory = inventory_of("nyilt : nyilt, derűs\narc, sziv\n")
    before = export(inventory, "csv")
    merging.merge_run(inventory=inventory, run=old_print_run)
    rows = {row.lemma: row for row in inventory.adjectives.all()}
    assert {lemma: row.state for lemma, row in rows.items()} == {
        "nyilt": "open",
        "olyan": "set_aside",
    }
    assert senses_of(rows["nyilt"])["őszinte",] == {"beszéd"}
    assert merging.additions(inventory, old_print_run) == []
    bulk.undo_batch(inventory=inventory, batch_id=inventory.batches.get().pk, user=None)
    assert export(inventory, "csv") == before


def test_a_file_s_spellings_are_one_word_and_one_noun(inventory_of):
    inventory = inventory_of(
        "nyílt : nyílt, őszinte\narc, arcz\nnyílt : nyílt, tágas\nmező, út\n\n"
        "nyilt : nyilt, tágas\nut, tenger\n\nolyan : olyan, ilyen\nház, kert\n"
    )
    row = inventory.adjectives.get(lemma="nyílt")
    assert (inventory.adjectives.count(), row.passes_rules, row.findings) == (2, False, ["3.a"])
    row = edit(row, AcceptPassing(), AddNouns(2, ("ut", "síkság")))
    assert [sense.nouns for sense in row.entry.accepted] == [("mező", "út", "tenger", "síkság")]
    assert bulk.preview(inventory=inventory, wanted=QueueFilter(), action="accept_passing") == []


def test_entries_stored_apart_keep_their_decisions_and_share_no_phrase(inventory_of):
    inventory = inventory_of(BAD)
    stored = {"nyílt": ["arc arcz szív", "sziv út"], "nyilt": ["arcz beszéd", "ut mező"]}
    for word, senses in stored.items():
        own = (
            Sense(number, (word,), tuple(nouns.split()), state=SenseState.ACCEPTED)
            for number, nouns in enumerate(senses, 1)
        )
        store(inventory, [Draft(new_adjective(inventory, Entry(word, tuple(own))))])
    drawn = {a.lemma: [s.nouns for s in a.senses] for a in accepted_adjectives(inventory)}
    assert drawn == {"nyilt": [("arcz", "beszéd"), ("ut", "mező")], "nyílt": [(), ()]}
    assert [s.nouns for s in accepted_adjectives(inventory, ["nyílt"])[0].senses] == [(), ()]
    exported = export(inventory, "json")
    again = inventories.import_inventory(name="again", file=ContentFile(exported, "a.json"))
    assert export(again, "json") == exported


@pytest.mark.parametrize("suffix", ["json", "xlsx"])
def test_a_ruling_is_applied_exported_and_taken_back(inventory_of, client_of, linguist, suffix):
    inventory, client = inventory_of(BAD), client_of(linguist)
    row = edit(inventory.adjectives.get(), Accept(1))

    def send(method, spelling, **body):
        url = reverse("api-spelling-detail", args=[inventory.name, spelling])
        return getattr(client, method)(url, body, content_type="application/json")

    assert send("put", "Bór", same_as="bor").json()["signed"]["by"] == linguist.username
    assert send("put", "irt", same_as=None).status_code == 200
    assert send("put", "bór", same_as=None).status_code == 409
    assert send("put", "bor", same_as="BOR").status_code == 400
    assert not inventory.adjectives.get().passes_rules
    listed = client.get(reverse("api-spelling-list", args=[inventory.name])).json()["results"]
    assert [(each["spelling"], each["same_as"]) for each in listed] == [
        ("bór", "bor"),
        ("irt", None),
    ]
    file = ContentFile(export(Inventory.objects.get(), suffix), f"a.{suffix}")
    assert inventories.import_inventory(name="again", file=file).ruled_spellings == listed

    assert [send("delete", "bór").status_code for _repeat in range(2)] == [200, 200]
    after = inventory.adjectives.get()
    assert (after.passes_rules, after.entry) == (True, row.entry)


def test_the_page_shows_parts_and_rejoins_spellings(
    add_corpus, write_tagged, tmp_path, inventory_of, client_of, linguist
):
    phrases = ["rossz/ADJ szív/NOUN", "rossz/ADJ sziv/NOUN", "rosz/ADJ bor/NOUN"]
    add_corpus("old", write_tagged(tmp_path / "old.conllu", phrases))
    row, client = inventory_of(BAD).adjectives.get(), client_of(linguist)
    address = [row.inventory.name, row.pk]

    def shown_after(**given):
        response = client.post(reverse("adjective-spellings-rule", args=address), given)
        assert response.url == row.get_absolute_url()
        context = client.get(reverse("adjective-spellings", args=address)).context
        return [each.word for each in context["joined"]], len(context["rulings"])

    assert shown_after(spelling="rosz", same_as="rossz") == (["rossz", "szív"], 1)
    assert row.inventory.adjectives.get().frequency == 3
    assert shown_after(spelling="sziv") == (["rossz"], 2)
    assert shown_after(spelling="sziv", withdraw="") == (["rossz", "szív"], 1)
    assert shown_after(spelling=" ") == (["rossz", "szív"], 1)
    assert "rosz" in client.get(reverse("inventory-settings", args=address[:1])).text


def test_spellings_are_parted_from_the_commonest(demo_corpus, inventory_of):
    row = inventory_of("éles : éles, metsző\ntekíntet, kés\n").adjectives.get()
    assert [each.word for each in joined_spellings(row)] == ["tekintet"]
