"""The way by files."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from huwic_base.errors import HuwicError
from huwic_site.demo.project import CLASS_PARAMETERS, NOUNS_AND_VERBS
from induction.review.models import AdjectiveQuestion
from induction.review.services.inventories import create_inventory
from induction.runs.models import Run
from induction.runs.services.launching import launch_run
from tests.fixtures.model_servers import asked, replies_to

SUGGEST = ("inventory", "suggest", "senses", "--model", "stand-in", "--json")


@pytest.fixture
def requests(huwic, demo_inventory, tmp_path):
    assert huwic(*SUGGEST, "--top", 4, "--requests", tmp_path / "in.jsonl")["words"] == 4
    return (tmp_path / "in.jsonl").read_text()


def test_a_request_has_the_commonest_nouns_with_their_phrases(requests, demo_corpus):
    line = json.loads(requests.splitlines()[0])
    assert (line["method"], line["url"]) == ("POST", "/v1/chat/completions")
    data = asked(line["body"])
    counts = [demo_corpus.index.usage_count(data["word"], noun) for noun in data["collocates"]]
    assert counts == sorted(counts, reverse=True)
    assert all("[" in phrase for own in data["collocates"].values() for phrase in own)


def test_a_damaged_output_costs_its_lines_alone(huwic, requests, tmp_path):
    good, cut, *failed = replies_to(requests).splitlines()
    keys = [json.loads(line)["custom_id"] for line in failed]
    lines = [
        cut[:90],
        "",
        json.dumps({"custom_id": keys[0], "response": {"status_code": 429, "body": {}}}),
        json.dumps({"custom_id": keys[1], "response": None, "error": {"code": "batch_expired"}}),
        good,
        good,
    ]
    (file := tmp_path / "out.jsonl").write_text("\r\n".join(lines), "utf-8-sig")
    figures = huwic(*SUGGEST, "--replies", file)
    assert (figures["words"], figures["unanswered"]) == (1, 3)
    assert figures["faults"] == {"rate_limit": 1, "server_error": 1}
    assert huwic(*SUGGEST, "--top", 4, "--requests", file)["words"] == 3
    assert len(file.read_text().splitlines()) == 3


def test_the_wrong_file_or_model_is_refused(huwic, requests, tmp_path):
    (file := tmp_path / "out.jsonl").write_text(requests)
    with pytest.raises(HuwicError, match=r"out\.jsonl, line 1: .* not its requests"):
        huwic(*SUGGEST, "--replies", file)
    file.write_text(replies_to(requests))
    with pytest.raises(HuwicError, match="and the model “another”"):
        huwic(*SUGGEST, "--model", "another", "--replies", file)
    assert not AdjectiveQuestion.objects.exclude(replied_at=None).exists()


def test_the_api_prepares_and_reads_a_batch(demo_inventory, linguist, client_of):
    client, base = client_of(linguist), "/api/v1/inventories/senses/suggestions/"
    made = client.post(base, {"model": "stand-in", "top": 2}, format="json").json()
    assert made["unanswered"] == 2
    assert made["tokens"] > 1000
    one = f"{base}{made['round']}/"
    assert client.post(f"{one}send/").status_code == 409
    replies = replies_to(b"".join(client.get(f"{one}requests/").streaming_content).decode())
    file = SimpleUploadedFile("out.jsonl", replies.encode())
    assert client.post(f"{base}replies/", {"file": file}, format="multipart").json()["words"] == 2
    assert client.get(one).json() == {"answered": 2, "unanswered": 0, "tokens": 0, "faults": {}}

    word = f"/api/v1/inventories/senses/adjectives/{demo_inventory.adjectives.first().pk}/"
    seen = client.get(word).json()
    edit = seen["suggestion"]["edit"] | {"version": seen["version"]}
    assert client.post(f"{word}edits/", edit, format="json").json()["suggestion"] is None
    assert client_of(linguist).get("/inventories/senses/suggestions/").status_code == 200


@pytest.mark.parametrize("pos", ["NOUN", "VERB"])
def test_nouns_and_verbs_are_sorted_by_their_collocates(add_corpus, finish_job, suggest, pos):
    corpus = add_corpus("texts", NOUNS_AND_VERBS)
    finish_job(
        launch_run(name="run", corpus=corpus, pos=pos, parameters=CLASS_PARAMETERS, user=None)
    )
    inventory = create_inventory(name="words", run=Run.objects.get())
    assert suggest("inventory", "words", "--top", 1, "--accept")["accepted"] == 1
    senses = inventory.adjectives.first().entry.accepted
    assert [sense.gloss for sense in senses] == ["gloss 1", "gloss 2"]
    assert all(":" in collocate for sense in senses for collocate in sense.nouns)
