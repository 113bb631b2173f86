from importlib import import_module

import pytest
from django.apps import apps

from huwic_base.deleting import delete_unless_used
from huwic_base.errors import BadInput, HuwicError, Refused
from induction.core.corpus import catalogue
from induction.core.corpus.catalogue import CATALOGUE
from induction.corpus.models import Corpus
from induction.corpus.services import get_corpus, set_credit
from tests.fixtures.corpora import NERKOR_PATH
from tests.fixtures.texts import written_as, zipped


def files_in(folder):
    return {path for path in folder.rglob("*") if path.is_file()}


def test_a_failed_import_leaves_nothing(add_corpus, tmp_path, settings):
    (tmp_path / "a.conllu").write_text(written_as("conllu"))
    (tmp_path / "b.conllu").write_text(written_as("conllu") + "1\tcut\n")
    before = files_in(settings.STORE_FOLDER)
    with pytest.raises(HuwicError, match=r"^b\.conllu, line 25: expected 10 columns"):
        add_corpus("broken", tmp_path)
    assert not Corpus.objects.exists()
    assert files_in(settings.STORE_FOLDER) == before


def test_a_name_is_taken_once(demo_corpus, add_corpus, tmp_path):
    with pytest.raises(BadInput, match="belongs to another corpus"):
        add_corpus("demo", tmp_path)


def test_a_long_licence_is_refused(demo_corpus):
    with pytest.raises(BadInput, match="200 at most"):
        set_credit(demo_corpus, licence="x" * 201)


def test_deleting_waits_for_what_depends_on_it(demo_run, django_capture_on_commit_callbacks):
    corpus = demo_run.corpus
    with pytest.raises(Refused, match=f"run “{demo_run.name}”"):
        delete_unless_used(corpus)
    demo_run.delete()
    with django_capture_on_commit_callbacks(execute=True):
        delete_unless_used(corpus)
    assert not corpus.path.exists()


@pytest.mark.usefixtures("nerkor_online")
def test_nerkor_comes_with_its_credit_and_genres(finish_job):
    assert finish_job(get_corpus(key="nerkor", user=None))["sentences"] == 6
    corpus = Corpus.objects.named("nerkor")
    assert corpus.licence == "CC BY-SA 4.0"
    assert "Vadász" in corpus.citation
    assert list(corpus.index.sources()) == ["news/train/a_1.conllup", "web/devel/w1.conllup"]


@pytest.mark.parametrize(
    ("served", "cause"),
    [
        (None, r"could not be downloaded \(Not Found\)"),
        (zipped({"a": "b" * 99})[:-30], "not a complete zip"),
        (zipped({"top/README.md": "moved"}), "none of the corpus’s files"),
        (b"x" * 3000, "far more than this corpus"),
    ],
    ids=["missing", "cut short", "other files", "endless"],
)
def test_a_bad_download_names_its_cause(github, finish_job, monkeypatch, served, cause):
    monkeypatch.setattr(catalogue, "MAX_BYTES", 2000)
    if served:
        github[NERKOR_PATH] = served
    with pytest.raises(HuwicError, match=cause):
        finish_job(get_corpus(key="nerkor", user=None))
    assert not Corpus.objects.exists()


def test_an_earlier_download_of_nerkor_gets_its_papers_citation(demo_corpus):
    migration = import_module("induction.migrations.0010_nerkor_citation")
    typed = {"downloaded": migration.FORMER, "nerkor": "Simon and Vadász"}
    for name, citation in typed.items():
        copy = Corpus.objects.named("demo")
        copy.pk, copy.name, copy.citation = None, name, citation
        copy.save()

    migration.cite_the_paper(apps, None)

    assert Corpus.objects.named("downloaded").citation == CATALOGUE["nerkor"].citation
    assert "doi:10.1007/978-3-030-83527-9_19" in CATALOGUE["nerkor"].citation
    assert Corpus.objects.named("nerkor").citation == typed["nerkor"]
