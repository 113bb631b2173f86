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
    move_into_store(step, settings)

    stored = StoredRelations.objects.get()
    assert word_index(step, demo_corpus, "NOUN").tables == stored.path
    assert stored_index(demo_corpus, "NOUN").usage_count("kés", "adjective:éles") == 2
    assert stored_index(demo_corpus, "VERB") is None

    with django_capture_on_commit_callbacks(execute=True):
        delete_unless_used(demo_corpus)
    assert not stored.path.exists()
