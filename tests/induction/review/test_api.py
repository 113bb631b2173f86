import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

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
    copied = client.get("/api/v1/inventories/copy/export/").json()
    assert client.get(f"{base}export/").json() | {"histories": {}} == copied
    assert client.get(f"{base}export/?as=doc").status_code == 400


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


def test_only_an_adjective_without_senses_can_be_removed(client, noisy):
    base = "/api/v1/inventories/typed/adjectives/"
    slip = client.post(base, {"lemma": "zajso"}, format="json").json()["id"]
    assert [client.delete(f"{base}{pk}/").status_code for pk in (noisy.pk, slip, slip)] == [
        409,
        204,
        404,
    ]


def test_a_class_is_sorted_in_one_step(client_of, linguist, demo_run, inventory_of):
    row = inventory_of("éles : hegyes\nkés\n").adjectives.get()
    client, url = client_of(linguist), f"/api/v1{row.get_absolute_url()}"
    before = client.get(url).json()["evidence"]["sorting"]
    part = next(part for part in before["parts"] if part["sense"] is None)
    edit = {"version": 0, "action": "sort", "nouns": part["nouns"], "to": 2}
    for _twice in range(2):
        after = client.post(f"{url}edits/", edit, format="json").json()["evidence"]["sorting"]
    assert part | {"sense": 2} in after["parts"]
    assert after["sorted_usages"] == before["sorted_usages"] + part["usages"]
    assert row.revisions.count() == 1
    assert client.post(f"{url}edits/", edit | {"to": 1}, format="json").status_code == 409
