"""The queue's stored findings follow the corpora and the rules with nobody asking."""

from datetime import timedelta

import pytest
from django.utils import timezone

from huwic_base.jobs import upkeep
from huwic_base.jobs.models import ACTIVE, Job
from huwic_base.jobs.queues import Queue
from huwic_base.jobs.services import cancel
from induction.review.services.inventories import change_evidence, delete_inventory

NOTICE = "The findings are being brought up to date"
STOPPED = "The findings in this list are out of date"


@pytest.fixture
def started_jobs():
    def look():
        upkeep.do_chores(Queue.SHORT)
        return list(Job.objects.filter(state__in=ACTIVE))

    return look


@pytest.fixture
def outdated(typed_inventory):
    typed_inventory.adjectives.update(findings=["3.d"])
    typed_inventory.findings_basis = ""
    typed_inventory.save()
    return typed_inventory


def test_findings_follow_a_corpus_that_comes_and_goes(
    inventory_of, request, started_jobs, finish_job, client_of, linguist
):
    inventory = inventory_of("jó : éles\nx, y\njó : más\nkés, z\n")
    assert started_jobs() == []
    corpus, client = request.getfixturevalue("demo_corpus"), client_of(linguist)
    assert NOTICE in client.get(inventory.get_absolute_url()).text
    finish_job(*started_jobs())
    assert inventory.adjectives.get().findings == ["3.c"]
    assert NOTICE not in client.get(inventory.get_absolute_url()).text
    assert started_jobs() == []

    corpus.delete()
    finish_job(*started_jobs())
    assert inventory.adjectives.get().findings == []


def test_one_job_does_all_the_words_in_parts(outdated, started_jobs, finish_job, monkeypatch):
    monkeypatch.setattr("induction.review.services.findings.WORDS_PER_PART", 3)
    monkeypatch.setattr("huwic_base.jobs.runner.PARTS_AT_ONCE", 1)
    (job,) = started_jobs()
    assert started_jobs() == [job]
    finish_job(job)
    assert job.parts.filter(phase="work").count() == 2
    found = {row.lemma: row.findings for row in outdated.adjectives.all()}
    assert found == {"zajos": [], "csúnya": ["3.a"], "cudar": ["3.b"], "fehér": []}


def test_a_stopped_job_is_started_again_ever_more_seldom(outdated, started_jobs):
    for minutes in (5, 10, 20):
        cancel(*started_jobs())
        Job.objects.update(ended_at=timezone.now() - timedelta(minutes=minutes - 1))
        assert started_jobs() == []
        Job.objects.update(ended_at=timezone.now() - timedelta(minutes=minutes + 1))
    assert len(started_jobs()) == 1


def test_the_queue_tells_of_a_stopped_job_until_the_settings_are_saved(
    outdated, started_jobs, client_of, linguist
):
    cancel(*started_jobs())
    client, address = client_of(linguist), outdated.get_absolute_url()
    page = client.get(address).text
    assert (NOTICE in page, STOPPED in page) == (False, True)
    change_evidence(inventory=outdated, corpora=[], vectors=None, vague_nouns=[])
    page = client.get(address).text
    assert (NOTICE in page, STOPPED in page) == (False, False)


def test_the_job_keeps_nobody_from_deleting_the_inventory(outdated, started_jobs, finish_job):
    (job,) = started_jobs()
    delete_inventory(inventory=outdated, confirmation=outdated.name)
    assert finish_job(job) == {}
