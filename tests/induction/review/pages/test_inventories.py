import pytest
from django.core.files.base import ContentFile

from induction.core.review.documents import VERSION, InventoryDocument
from induction.core.review.edits.decisions import AcceptOpen
from induction.core.review.entries import Entry
from induction.core.review.formats import registry
from induction.core.review.formats.base import InventoryFormat
from induction.review.models import Inventory
from induction.review.selectors.exporting import export
from induction.review.services.adjectives import edit_adjective
from tests.fixtures.corpora import DEMO

TWO_SENSES = "nehéz : nehéz, terhes\nsors, teher\nnehéz : nehéz, bajos\nügy, eset\n"


@pytest.fixture
def client(client_of, linguist):
    return client_of(linguist)


def test_the_next_step_follows_the_review(client, linguist, inventory_of):
    inventory = inventory_of(TWO_SENSES)
    adjective = inventory.adjectives.get()

    def shown():
        pages = client.get(inventory.get_absolute_url()), client.get(adjective.get_absolute_url())
        steps = ("Review the next", "Reject all <kbd>", "notice welcome", "Settled: go on")
        return [step for step in steps if any(step in page.text for page in pages)]

    assert shown() == ["Review the next", "Reject all <kbd>", "notice welcome"]
    edit_adjective(adjective=adjective, edit=AcceptOpen(), user=linguist)
    assert shown() == ["Settled: go on"]


def test_a_merge_warns_of_the_adjectives_that_it_unsettles(client, inventory_of, demo_run):
    inventory_of(TWO_SENSES, name="open")
    inventory_of(TWO_SENSES, name="settled", accept=True)
    warning = "1 settled adjective gains a sense"
    assert warning in client.get("/inventories/settled/merge/?run=first").text
    assert warning not in client.get("/inventories/open/merge/?run=first").text


def test_without_a_run_each_role_is_told_what_to_do(client, client_of, admin, inventory_of):
    for url in ("/new/inventory/", f"{inventory_of(TWO_SENSES).get_absolute_url()}merge/"):
        assert "Ask an admin" in client.get(url).text
        assert "Start the first run" in client_of(admin).get(url).text


def test_a_finding_is_named_in_the_queue(client, inventory_of):
    page = client.get(inventory_of("ép : ép, jó\nkéz\n").get_absolute_url())
    assert '<span class="badge">single noun (3.a)</span>' in page.text


def test_a_mistyped_adjective_can_be_taken_out_again(client, inventory_of):
    inventory = inventory_of(TWO_SENSES)
    added = client.post("/inventories/typed/adjectives/", {"lemma": "nehz"}, follow=True)
    assert "Delete the adjective" in added.text
    client.post(f"{added.request['PATH_INFO']}delete/")
    assert [adjective.lemma for adjective in inventory.adjectives.all()] == ["nehéz"]


def test_a_new_format_needs_only_its_registration(client, inventory_of, monkeypatch):
    def read(file):
        entries = tuple(map(Entry, file.table.text.split()[1:]))
        return InventoryDocument(VERSION, "hu", entries)

    def write(document):
        return " ".join(["LEMMAS", *(entry.adjective for entry in document.adjectives)]).encode()

    def recognises(file):
        return file.data.startswith(b"LEMMAS")

    toy = InventoryFormat("lem", "text/x-lemmas", "Lemmas", "Only words.", recognises, read, write)
    monkeypatch.setattr(registry, "FORMATS", {"lem": toy, **registry.FORMATS})

    url = f"{inventory_of('LEMMAS ép új').get_absolute_url()}export/"
    assert 'href="?as=lem"' in client.get(url).text
    exported = client.get(url, {"as": "lem"})
    assert (exported.text, exported["Content-Type"]) == ("LEMMAS ép új", "text/x-lemmas")


def test_an_import_keeps_the_files_corpus_or_says_which_it_takes(
    client, demo_run, add_corpus, tmp_path
):
    def imported(name, content, **fields):
        fields |= {"name": name, "language": "hu", "file": ContentFile(content, "x")}
        page = client.post("/new/inventory/file/", fields, follow=True)
        return [corpus.name for corpus in Inventory.objects.named(name).corpora.all()], page.text

    path = tmp_path / "small.conllu"
    path.write_text(min(DEMO.glob("*.conllu")).read_text().partition("\n\n")[0] + "\n\n")
    small = add_corpus("small", path)
    assert imported("chosen", TWO_SENSES.encode(), corpora=[small.pk])[0] == ["small"]
    exported = export(Inventory.objects.named("chosen"), "json")
    assert imported("same", exported)[0] == ["small"]
    corpora, page = imported("elsewhere", exported.replace(b'"small"', b'"absent"'))
    assert corpora == ["demo"]
    assert "comes from demo" in page
    assert "made with absent" in page
