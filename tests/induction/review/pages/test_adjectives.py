import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from lxml import etree

from induction.core.review.edits.notes import AddComment, RecordCounterExample
from induction.review.services.adjectives import edit_adjective


@pytest.fixture
def client(client_of, linguist):
    return client_of(linguist)


def test_the_pages_of_an_inventory(client, demo_run, add_run):
    client.post("/new/inventory/", {"name": "mine", "run": "first", "top": 2})
    add_run("later", neighbours=4)
    assert "New adjectives" in client.get("/inventories/mine/merge/?run=later").text
    merged = client.post("/inventories/mine/merge/", {"run": "later"}, follow=True)
    assert "No decision changed" in merged.text

    bulk = "/inventories/mine/bulk/?action=reject_open&search=eles"
    count = client.get(bulk).context["page"].paginator.count
    batch = client.post(bulk, {"expected": count}, follow=True).context["batches"][0]
    undone = client.post(f"/inventories/mine/bulk/{batch.pk}/undo/", follow=True)
    assert undone.context["progress"]["settled"] == 0

    added = client.post("/inventories/mine/adjectives/", {"lemma": "Km/órás"}, follow=True)
    assert "km/órás" in added.text
    assert client.get(f"{added.request['PATH_INFO']}graph/").status_code == 200
    upload = {"name": "x", "language": "hu", "file": SimpleUploadedFile("bad.txt", b"what\n")}
    assert "bad.txt, line 1" in client.post("/new/inventory/file/", upload).text


def test_words_stay_text_in_the_page_and_the_graph(client, inventory_of):
    url = inventory_of('<b>a : <i>"b\n<u>x, y\n<b>a : c\nz\n').adjectives.get().get_absolute_url()
    for part in ("", "lines/?noun=<u>x", "graph/"):
        assert not any(tag in client.get(url + part).text for tag in ("<b>a", '<i>"b', "<u>x"))
    svg = client.get(f"{url}graph/?download&cutoff=0.5")
    assert svg["Content-Disposition"].startswith("attachment")
    assert '<i>"b' in "".join(etree.fromstring(svg.content).itertext())


def test_a_finding_against_every_sense_is_named_once(client, inventory_of, linguist):
    row = inventory_of("meleg : forró\nvíz, tea\nmeleg : kedves\nszó, szív\n").adjectives.get()
    found = RecordCounterExample(near_synonym="forró", noun="szó", source="a dictionary")
    row = edit_adjective(adjective=row, edit=found, user=linguist)
    assert row.findings == ["3.c"]
    page = etree.HTML(client.get(row.get_absolute_url()).text)
    assert page.xpath("//p[contains(@class, 'finding')]/b/text()") == ["counter-example (3.c)"]


def test_queries_do_not_grow(client, inventory_of, linguist, demo_run):
    def cost(size):
        text = "".join(f"a{a} : m{s}\nx{s}, y{s}\n" for a in range(size) for s in range(size))
        inventory = inventory_of(text, name=f"of{size}")
        for row in inventory.adjectives.all():
            edit_adjective(adjective=row, edit=AddComment("first"), user=linguist)
        for number in range(size):
            edit_adjective(adjective=row, edit=AddComment(str(number)), user=linguist)
        queue, page = inventory.get_absolute_url(), row.get_absolute_url()
        command = {"version": size + 1, "edit": {"action": "accept", "sense": 1}}
        with CaptureQueriesContext(connection) as queries:
            for url in ("/inventories/", queue, page, f"/api/v1{queue}adjectives/"):
                assert client.get(url).status_code == 200
            assert client.post(f"{page}edit/", command, format="json").status_code == 200
        return len(queries)

    assert cost(2) == cost(15)


def test_a_hub_shows_a_page_of_senses_at_a_time(client, inventory_of):
    hub = inventory_of("".join(f"nagy : m{n}\nx{n}, y{n}\n" for n in range(300))).adjectives.get()
    for page, first in (("1", 1), ("25", 289), ("99", 289)):
        cards = client.get(hub.get_absolute_url(), {"page": page}).context["board"].cards
        assert [card.sense.id for card in cards] == list(range(first, first + 12))


def test_a_sense_is_compared_with_those_on_other_pages(client, inventory_of, demo_corpus):
    one, other, *_ = demo_corpus.index.pairs.nouns_of("éles")
    first_page = "".join(f"jó : {word}\nx{word}, y{word}\n" for word in ["éles", *range(11)])
    row = inventory_of(f"{first_page}jó : más\n{one}, {other}\n").adjectives.get()
    last = client.get(f"/api/v1{row.get_absolute_url()}", {"page": 2}).json()["evidence"]
    assert [(each["sense"], each["rule"]) for each in last["findings"]] == [(13, "3.c")]
    assert row.findings == ["3.c"]
    page = client.get(row.get_absolute_url(), {"page": 2}).text
    assert "Near-synonyms of other senses occur with 2 of its 2 nouns" in page
    assert f'data-stop="cross éles {one}"' in page


def test_a_counter_example_is_upheld_once_for_all_its_distinctions(client, inventory_of, linguist):
    row = inventory_of(
        "jó : szép, nagy\na, b\njó : szép, kis\nc, d\njó : más\ne, f\n"
    ).adjectives.get()
    edit_adjective(adjective=row, edit=RecordCounterExample("szép", "e", "a book"), user=linguist)
    page = client.get(row.get_absolute_url()).text
    assert all(f"are made from senses {sense} and 3." in page for sense in (1, 2))
    assert page.count('data-command="uphold"') == page.count('data-rival="3"') == 1


def test_a_cross_combination_is_listed_once_if_senses_share_its_noun(
    client, inventory_of, demo_corpus
):
    noun, *_ = demo_corpus.index.pairs.nouns_of("éles")
    senses = f"jó : éles\nx, y\njó : más\n{noun}, v\njó : új\n{noun}, w\n"
    page = client.get(inventory_of(senses).adjectives.get().get_absolute_url()).text
    assert page.count(f'data-stop="cross éles {noun}"') == 1


def test_an_edit_sends_only_the_rows_of_the_table_that_it_changes(client, inventory_of):
    row = inventory_of("meleg : forró\nvíz, tea\nmeleg : kedves\nszó, szív\n").adjectives.get()
    url = row.get_absolute_url()
    shown = etree.HTML(client.get(url).text).xpath("//@data-digest")
    edit = {"action": "drop_nouns", "sense": 2, "nouns": ["szív"]}
    command = {"version": row.version, "edit": edit, "shown": shown}
    reply = etree.HTML(client.post(f"{url}edit/", command, format="json").text)
    assert reply.xpath("//tr/@data-noun") == ["szó"]
