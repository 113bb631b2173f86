import pytest

from huwic_base.deleting import delete_unless_used
from huwic_base.jobs.kinds import Step
from huwic_base.progress import SILENT
from induction.corpus.models import StoredRelations
from induction.corpus.selectors.indexes import stored_index
from induction.corpus.services import word_index


@pytest.fixture
def step(tmp_path):
    return Step({}, None, tmp_path, SILENT)


def move_into_store(step, settings):
    for key, folder in step.kept.items():
        (settings.STORE_FOLDER / key).parent.mkdir(exist_ok=True)
        folder.rename(settings.STORE_FOLDER / key)


def test_adjectives_need_nothing_built(demo_corpus, step):
    assert word_index(step, demo_corpus, "ADJ") is demo_corpus.index
    assert not StoredRelations.objects.exists()


def test_relations_are_built_once_and_go_with_their_corpus(
    demo_corpus, step, settings, django_capture_on_commit_callbacks
):
    assert stored_index(demo_corpus, "NOUN") is None
    figures = word_index(step, demo_corpus, "NOUN").figures
    assert word_index(step, demo_corpus, "NOUN").figures == figures
    verb_figures = word_index(step, demo_corpus, "VERB").figures
    move_into_store(step, settings)

    stored, verbs = StoredRelations.objects.order_by("pos")
    assert word_index(step, demo_corpus, "NOUN").tables == stored.path
    assert stored_index(demo_corpus, "NOUN").usage_count("kés", "adjective:éles") == 2
    assert stored_index(demo_corpus, "VERB").figures == verb_figures

    with django_capture_on_commit_callbacks(execute=True):
        delete_unless_used(demo_corpus)
    assert not stored.path.exists()
    assert not verbs.path.exists()


def test_only_what_is_missing_is_built(demo_corpus, step, settings):
    word_index(step, demo_corpus, "VERB")
    move_into_store(step, settings)
    StoredRelations.objects.filter(pos="VERB").delete()

    later = Step({}, None, step.folder, SILENT)
    assert word_index(later, demo_corpus, "VERB").pos == "VERB"
    assert sorted(StoredRelations.objects.values_list("pos", flat=True)) == ["NOUN", "VERB"]
