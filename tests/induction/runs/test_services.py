import pytest

from huwic_base.deleting import delete_unless_used
from huwic_base.errors import BadInput, HuwicError, Refused
from huwic_base.jobs.models import Job
from induction.runs import selectors
from induction.runs.models import Ambiguity, Candidate, Run
from induction.runs.services.launching import launch_run
from induction.vectors.models import Vectors

DENSE = {"min_adj_freq": 3, "cutoff": 0.3, "min_noun_freq": 1}


def adjectives(candidates):
    return {candidate.adjective for candidate in candidates}


def test_a_run_keeps_its_parameters_figures_candidates_and_graph(demo_run):
    figures = demo_run.figures
    assert demo_run.parameters["smoothing"] == 0.5
    assert demo_run.candidates.count() == figures["candidates"]
    passing = adjectives(selectors.candidates(demo_run, at_least=Ambiguity.AFTER_RULES))
    assert len(passing) == figures["after_rules"] >= 12
    ambiguous = adjectives(selectors.candidates(demo_run, at_least=Ambiguity.AMBIGUOUS))
    assert len(ambiguous) == figures["ambiguous"]
    edges = demo_run.load_graph().neighbourhood("éles").edges
    assert {edge.linked for edge in edges} == {True, False}


def test_the_same_input_gives_the_same_run(add_run):
    assert list(selectors.senses(add_run("one"))) == list(selectors.senses(add_run("two")))


def test_the_search_needs_no_accents(demo_run):
    assert adjectives(selectors.candidates(demo_run, search=" NEHEZ")) == {"nehéz"}


def test_a_run_that_hits_the_cap_stores_nothing(add_run, settings):
    before = set(settings.STORE_FOLDER.glob("runs/*"))
    with pytest.raises(HuwicError, match=r"stopped at 5 cliques.*fewer neighbours than 2"):
        add_run("capped", max_cliques=5)
    assert not Run.objects.exists()
    assert set(settings.STORE_FOLDER.glob("runs/*")) == before


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"method": "dense"}, "needs vectors"),
        ({"parameters": {"smoothing": 2}}, "smoothing is 2"),
        ({"name": "first"}, "belongs to another run"),
    ],
)
def test_a_wrong_launch_is_refused_before_there_is_a_job(demo_run, changes, message):
    jobs = Job.objects.count()
    arguments = {"name": "new", "corpus": demo_run.corpus, "parameters": {}, "user": None}
    with pytest.raises(BadInput, match=message):
        launch_run(**arguments | changes)
    assert Job.objects.count() == jobs


def test_vectors_can_be_deleted_only_after_their_runs(
    demo_corpus, demo_vectors, finish_job, django_capture_on_commit_callbacks
):
    finish_job(
        launch_run(name="a", corpus=demo_corpus, vectors=demo_vectors, parameters=DENSE, user=None)
    )
    with pytest.raises(Refused, match="while these depend on it: run “a”"):
        delete_unless_used(demo_vectors)
    run = Run.objects.get()
    with django_capture_on_commit_callbacks(execute=True):
        delete_unless_used(run)
        delete_unless_used(demo_vectors)
    assert (Candidate.objects.count(), Vectors.objects.count()) == (0, 0)
    assert (run.path.exists(), demo_vectors.path.exists()) == (False, False)


def test_a_sweep_keeps_every_point_however_it_ended(demo_sweep, demo_run):
    points = list(demo_sweep.points.all())
    assert [point.outcome for point in points] == ["capped", "done", "empty", "empty"]
    assert points[1].figures == demo_run.figures
    assert "fewer neighbours than 2" in points[0].reason
    assert Job.objects.get(kind="sweep").parts.filter(phase="work").count() == 4
