"""Every form that starts a job, filled in, cancelled, and sent again as its page then shows it."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from huwic_base.jobs.models import Job
from huwic_base.jobs.services import cancel
from tests.fixtures.campaigns import answer_all
from tests.fixtures.samples import always
from tests.fixtures.tabs import Tab


@pytest.fixture
def check(client_of, admin, django_capture_on_commit_callbacks):
    def send_and_cancel(address, field, **typed):
        tab = Tab(client_of(admin), address, field=field)
        with django_capture_on_commit_callbacks(execute=True):
            assert not tab.save(**typed)
        job = Job.objects.latest("id")
        assert tab.response.url == job.get_absolute_url()
        with django_capture_on_commit_callbacks(execute=True):
            cancel(job)
        files = {name: path.read_bytes() for name, path in job.kept_files().items()}
        arguments = re.sub("uploads/[0-9a-f]+", "", str(job.arguments))
        return job, (job.kind, arguments, files)

    def check(address, **typed):
        first, wanted = send_and_cancel(address, next(iter(typed)), **typed)
        _second, repeated = send_and_cancel(first.restart_url, next(iter(typed)))
        assert repeated == wanted
        assert not first.has_upload

    return check


def upload(name, text="text"):
    return SimpleUploadedFile(name, text.encode())


def test_vectors_runs_and_inventories(check, demo_inventory, demo_run, demo_corpus, monkeypatch):
    for limit in ("QUICK_ADJECTIVES", "QUICK_BYTES"):
        monkeypatch.setattr(f"induction.review.services.launching.{limit}", 0)
    monkeypatch.setattr("induction.suggestions.services.launching.QUICK_WORDS", 0)
    check("/new/training/", name="v", corpus="demo")
    check("/new/run/", name="r", method="sparse", min_adj_freq=4, neighbours=3)
    check("/new/sweep/", name="s", method="sparse", min_adj_freq="3, 4")
    check("/new/inventory/", name="i", run=demo_run.name, accept_passing="on")
    check("/new/inventory/file/", name="i", file=upload("a.txt"), corpora=demo_corpus.pk)
    suggest, word = f"/inventories/{demo_inventory}/suggestions/", demo_inventory.adjectives.first()
    check(suggest, model="m", top=3)
    check(f"{suggest}?word={word}", model="m")


def test_pairs(check, generate, accepted_inventory, monkeypatch, anna, bela):
    monkeypatch.setattr("annotation.campaigns.services.launching.QUICK_ITEMS", 0)
    generate()
    check("/new/campaign/", name="p", difficulty="any", weight_name=0.25, reuse_sentences="on")
    check("/campaigns/drawn/items/top-up/", label="same", decoys=0)
    check("/campaigns/drawn/releases/", split="80/0/20", presupposed="on", seed=3)
    check("/campaigns/drawn/settings/", annotators=[anna.pk, bela.pk], overlap=1, hide_names="on")


def test_lexical_samples(check, open_sample, anna):
    answer_all(anna, open_sample(double=0, single=2), always(1))
    senses = upload("senses.csv", "word,pos,sense\nmély,a,deep\nmély,a,low\n")
    check("/new/senseval/", name="s", file=upload("a.xml"), key=upload("a.key"), licence="CC0")
    check("/campaigns/sample/words/add/?corpus=demo", words="mély.a", senses=senses, double=1)
    check("/campaigns/sample/senseval/", split="50/0/50", resplit="on")
    check("/campaigns/sample/to-pairs/", per_word=2, verify="on")
