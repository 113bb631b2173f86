"""Schemathesis, seeded: no request is a server error, and every reply is as the schema says."""

import os

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis.strategies import one_of
from schemathesis import GenerationMode

from annotation.campaigns.models import Item
from huwic_base.accounts.services import issue_token
from huwic_base.jobs.models import Job
from induction.core.review.edits.shaping import DescribeSense
from induction.review.services.adjectives import edit_adjective
from induction.review.services.launching import launch_export
from induction.review.word_list import InventoryWords
from induction.suggestions.services.launching import launch_preparing
from tests.fixtures.campaigns import answer_next, take
from tests.fixtures.pairs import released_rows, settled_drafts
from tests.fixtures.samples import sense_named
from tests.huwic_site.real_names import CHECKS, LEFT_OUT, real_path, with_real_values

EXAMPLES = int(os.environ.get("HUWIC_FUZZ_EXAMPLES", "3"))


@pytest.fixture
def application():
    """Like Django's test client, it leaves the test's connection open."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield WSGIHandler()
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


@pytest.fixture
def known(
    demo_vectors, demo_sweep, demo_run, accepted_inventory, generate, open_campaign, open_sample,
    campaign_of, release, anna, bela, admin, finish_job,
):  # fmt: skip
    """Something of every kind: by the word before it in an address, and by its field's name."""
    draft, sample = generate(per_adjective=2), open_sample()
    pilot = open_campaign(adjudicators=[admin])
    disputed = answer_next(anna, pilot, "same").item
    while answer_next(bela, pilot, "different"):
        pass
    released = release(campaign_of(settled_drafts(range(40))))
    same = {str(row["idx"]): "same" for row in released_rows(released)}
    system = released.systems.create(split="test", name="same", predictions=same)
    adjective = accepted_inventory.adjectives.all()[0]
    edit_adjective(
        adjective=adjective, edit=DescribeSense(adjective.entry.senses[0].id, "a gloss"), user=admin
    )
    heavy, corpus = sense_named("heavy"), demo_run.corpus.name
    prepared = launch_preparing(InventoryWords(accepted_inventory), model="any", top=1, user=admin)
    exported = finish_job(launch_export(accepted_inventory, suffix="json", user=admin))
    in_addresses = {
        "users": bela.username,
        "tokens": bela.tokens.create(digest="unused", hint="unused").pk,
        "jobs": Job.objects.all()[0].pk,
        "corpora": corpus,
        "vectors": demo_vectors.name,
        "runs": demo_run.name,
        "comparison": demo_run.name,
        "sweeps": demo_sweep.name,
        "inventories": accepted_inventory.name,
        "spellings": "rosz",
        "adjectives": adjective.pk,
        "edits": adjective.revisions.all()[0].version,
        "bulk": 1,
        "export": exported["id"],
        "suggestions": prepared.outcome.result["round"],
        "campaigns": pilot.name,
        "sample campaigns": sample.name,
        "draft campaigns": draft.name,
        "released campaigns": released.campaign.name,
        "items": disputed.pk,
        "sample items": Item.objects.filter(campaign=sample)[0].pk,
        "draft items": draft.items.all()[0].pk,
        "assignments": take(anna, pilot).pk,
        "sample assignments": take(anna, sample).pk,
        "sentences": 0,
        "by": "lemma",
        "releases": 1,
        "systems": system.pk,
        "suffix": "tex",
        "formats": "jsonl",
        "format_name": "items.jsonl",
        "words": heavy.word_id,
        "senses": heavy.pk,
        "proposals": heavy.word.proposals.create(collocates=["stone", "load"]).pk,
    }
    in_fields = {
        "name": "new",
        "corpus": corpus,
        "corpora": [corpus],
        "vectors": demo_vectors.name,
        "run": demo_run.name,
        "inventory": accepted_inventory.name,
        "adjective": adjective.lemma,
        "word": adjective.lemma,
        "noun": adjective.entry.senses[0].nouns[0],
        "version": adjective.revisions.all()[0].version,
        "label": "same",
        "formats": ["jsonl"],
        "target": sense_named("thick").pk,
        "page": 1,
        "first": "same",
        "second": "majority",
        "names": ["light", "dark"],
        "sense": adjective.entry.senses[0].id,
    }
    return in_addresses, in_fields


def fuzz(operation, known, people):
    """Gives the statuses of the replies."""
    in_addresses, in_fields = known
    fixed = {
        "path_parameters": real_path(operation.path, in_addresses),
        "headers": {},
        "cookies": {},
    }
    statuses = set()

    @settings(
        max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
    )
    @given(one_of([operation.as_strategy(mode, **fixed) for mode in GenerationMode]))
    def send(case):
        case.query = with_real_values(case.query, in_fields)
        case.body = with_real_values(case.body, in_fields)
        for headers in people:
            with transaction.atomic():  # so that each request meets the same state
                response = case.call(headers=headers)
                transaction.set_rollback(True)
            case.validate_response(response, checks=CHECKS)
            statuses.add(response.status_code)

    send()
    return statuses


def test_schemathesis_finds_no_fault(application, known, admin, anna, github):
    people = [{"Authorization": f"Token {issue_token(user)}"} for user in (admin, anna)]
    schema = schemathesis.openapi.from_wsgi("/api/v1/schema/", application, headers=people[0])
    operations = [result.ok() for result in schema.exclude(path=LEFT_OUT).get_all_operations()]
    succeeded = sum(min(fuzz(operation, known, people)) < 300 for operation in operations)
    assert succeeded > len(operations) * 2 / 3, "the requests no longer reach what they name"
