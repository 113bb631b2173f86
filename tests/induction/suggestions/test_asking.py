"""The live way, against a stand-in server."""

import pytest
from django.db import connection

from huwic_base.errors import HuwicError, Refused
from huwic_base.jobs.models import Job, Part
from huwic_base.jobs.services import cancel
from induction.review.models import AdjectiveQuestion
from induction.review.services.inventories import create_inventory
from induction.review.word_list import InventoryWords
from induction.suggestions.services.launching import launch_preparing
from tests.fixtures.model_servers import KEY, StandIn, completion, in_two

SUGGEST = ("inventory", "suggest", "senses", "--model", "stand-in", "--json")


def first_words(inventory, count):
    return list(inventory.adjectives.values_list("lemma", flat=True)[:count])


def test_it_is_off_until_a_server_is_set(huwic, demo_inventory):
    with pytest.raises(Refused, match="HUWIC_MODEL_URL"):
        huwic(*SUGGEST)
    assert not AdjectiveQuestion.objects.exists()


def test_each_fault_costs_its_word_alone_and_nothing_is_asked_twice(
    huwic, demo_inventory, demo_run, model_server, settings, linguist, client_of
):
    scripts = [
        lambda to, request: to.reply(429, {"error": {"message": "slow down"}}),
        lambda to, request: to.reply(500, {"error": {"message": f"<b>{KEY}</b>"}}),
        lambda to, request: to.reply(307, {}, Location="/elsewhere"),
        lambda to, request: to.reply(200, in_two(request), missing=9),
        lambda to, request: to.reply(200, completion([{"collocates": ["no such noun"]}])),
    ]
    words = first_words(demo_inventory, 6)
    model_server.scripts = dict(zip(words, scripts, strict=False))
    figures = huwic(*SUGGEST, "--top", 6)
    assert (figures["words"], figures["unanswered"]) == (1, 5)
    assert figures["faults"] == {
        "rate_limit": 1,
        "server_error": 2,
        "cut": 1,
        "unknown_collocate": 1,
    }
    assert {key for _word, key in model_server.received} == {f"Bearer {KEY}"}
    page = client_of(linguist).get(f"/inventories/senses/suggestions/{figures['round']}/").text
    assert "&lt;b&gt;…&lt;/b&gt;" in page
    assert "Of these, failed</dt><dd>5<" in page
    assert "Check the suggestions" in page
    stored = [list(table.objects.values()) for table in (Job, Part, AdjectiveQuestion)]
    assert KEY not in page + str(stored)

    model_server.scripts, model_server.received = {}, []
    figures = huwic(*SUGGEST, "--top", 6)
    assert (figures["words"], figures["answered"], figures["faults"]) == (5, 6, {})
    create_inventory(name="other", run=demo_run)
    assert huwic(*SUGGEST[:2], "other", *SUGGEST[3:], "--top", 6)["answered"] == 6
    assert sorted(word for word, _key in model_server.received) == sorted(words[:5])

    settings.MODEL_TIMEOUT_SECONDS = 0.3
    model_server.scripts = dict.fromkeys(words, StandIn.hang)
    assert huwic(*SUGGEST, "--model", "another", "--top", 1)["faults"] == {"timeout": 1}


def test_a_key_that_the_server_repeats_is_not_stored(huwic, demo_inventory, model_server, settings):
    settings.MODEL_KEY = key = f'{KEY}"ending'  # JSON escapes the quotation mark.
    scripts = [
        lambda to, request: to.reply(400, {"error": key}),
        lambda to, request: to.reply(200, completion("", refusal=key)),
        lambda to, request: to.reply(200, completion([{"collocates": [key]}])),
        lambda to, request: to.reply(200, in_two(request, gloss=key)),
    ]
    model_server.scripts = dict(zip(first_words(demo_inventory, 4), scripts, strict=True))
    assert huwic(*SUGGEST, "--top", 4)["words"] == 1
    assert KEY not in str(list(AdjectiveQuestion.objects.values()))

    settings.MODEL_KEY, model_server.scripts = "senses", {}
    assert huwic(*SUGGEST, "--top", 4)["words"] == 3


def test_a_wrong_key_or_a_dead_server_ends_the_job(
    huwic, demo_inventory, model_server, settings, monkeypatch
):
    settings.MODEL_KEY = ""
    monkeypatch.setenv("OPENAI_API_KEY", "meant for another host")
    [word] = first_words(demo_inventory, 1)
    model_server.scripts[word] = lambda to, request: to.reply(401, {})
    with pytest.raises(HuwicError, match="did not accept the key"):
        huwic(*SUGGEST, "--top", 3)
    assert model_server.received == [(word, "Bearer none")]

    model_server.socket.close()
    with pytest.raises(HuwicError, match="cannot be reached"):
        huwic(*SUGGEST, "--top", 3)


def test_cancelling_ends_a_hang_and_keeps_the_answers(
    transactional_db, huwic, demo_inventory, model_server, monkeypatch
):
    def cancel_and_hang(to, request):
        cancel(Job.objects.get(kind="ask-model"))
        connection.close()
        to.hang(request)

    monkeypatch.setattr("huwic_base.jobs.runner.PARTS_AT_ONCE", 1)
    words = first_words(demo_inventory, 3)
    model_server.scripts[words[1]] = cancel_and_hang
    with pytest.raises(HuwicError, match="cancelled"):
        huwic(*SUGGEST, "--top", 3)

    model_server.scripts = {}
    assert huwic(*SUGGEST, "--top", 3)["words"] == 2
    assert [word for word, _key in model_server.received] == [*words[:2], *words[1:]]


def test_preparing_does_not_wait_for_the_model(
    transactional_db, huwic, demo_inventory, model_server, settings
):
    def prepare_and_sort(to, request):
        launch_preparing(InventoryWords(demo_inventory), model="stand-in", top=1, user=None)
        connection.close()
        to.sort(request)

    settings.MODEL_TIMEOUT_SECONDS = 10
    model_server.scripts = dict.fromkeys(first_words(demo_inventory, 1), prepare_and_sort)
    assert huwic(*SUGGEST, "--top", 1)["words"] == 1
