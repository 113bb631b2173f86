import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from lxml import etree

from induction.core.review.edits.notes import AddComment
from induction.services.review import edit_adjective
from tests.fixtures.corpora import DEMO


@pytest.fixture
def client(client_of, linguist):
    return client_of(linguist)


def test_a_review_through_the_api(client, demo_run):
    def post(url, **body):
        return client.post(url, body, format="json")

    assert post("/api/v1/inventories/", name="mine", run="first").status_code == 201
    base = "/api/v1/inventories/mine/"
    row = client.get(f"{base}adjectives/", {"search": "eles"}).json()["results"][0]
    url, noun = f"{base}adjectives/{row['id']}/", row["entry"]["senses"][0]["nouns"][0]
    line = client.get(f"{url}lines/", {"noun": noun}).json()["results"][0]
    assert line["text"][line["start"] : line["end"]].lower() == row["lemma"]

    assert post(f"{url}edits/", version=0, action="accept", sense=1).json()["state"] == "started"
    assert post(f"{url}edits/", version=0, action="reject", sense=1, reason="x").status_code == 409
    assert post(f"{url}edits/", version=1, action="accept").status_code == 400
    assert post(f"{url}edits/1/undo/").json()["state"] == "open"
    steps = client.get(f"{url}edits/").json()["results"]
    assert [step["description"] for step in steps] == ["Undid step 1", "Accepted sense 1"]

    count = client.get(f"{base}bulk/", {"action": "accept_passing"}).json()["count"]
    assert post(f"{base}bulk/", action="accept_passing", expected=count).json()["count"] == count
    workbook = SimpleUploadedFile("x.xlsx", client.get(f"{base}export/?as=xlsx").content)
    copy = client.post("/api/v1/inventories/", {"name": "copy", "file": workbook}, "multipart")
    assert copy.json()["progress"] == client.get(base).json()["progress"]
    assert (
        client.get(f"{base}export/").json() == client.get("/api/v1/inventories/copy/export/").json()
    )
    assert client.get(f"{base}export/?as=doc").status_code == 400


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


def test_queries_do_not_grow(client, inventory_of, linguist, demo_corpus):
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
        cards = client.get(hub.get_absolute_url(), {"page": page}).context["cards"]
        assert [card.sense.id for card in cards] == list(range(first, first + 12))


def test_sentences_run_on_from_one_corpus_into_the_next(client, demo_inventory, add_corpus):
    add_corpus("again", *sorted(DEMO.glob("*.conllu")))
    row = demo_inventory.adjectives.get(lemma="éles")
    url, noun = f"/api/v1{row.get_absolute_url()}lines/", row.entry.sense(1).nouns[0]
    once = client.get(url, {"noun": noun}).json()["count"]
    both = {"corpora": ["again", "demo"], "vectors": None, "vague_nouns": []}
    client.put("/api/v1/inventories/senses/evidence/", both, format="json")

    lines = client.get(url, {"noun": noun, "offset": once - 1}).json()
    assert lines["count"] == 2 * once
    assert [line["corpus"] for line in lines["results"][:2]] == ["again", "demo"]
    assert demo_inventory.adjectives.get(pk=row.pk).frequency == 2 * row.frequency
