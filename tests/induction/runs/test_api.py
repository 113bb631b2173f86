import pytest

from huwic_base.jobs.models import Job
from induction.runs.selectors import compared_adjectives
from tests.fixtures.runs import DEMO_PARAMETERS


@pytest.fixture
def api(admin, client_of):
    return client_of(admin)


def launch(api, route, corpus, **body):
    body = {"name": "new", "corpus": corpus.name, "method": "sparse", **body}
    return api.post(f"/api/v1/{route}/", body, format="json")


def test_a_run_is_launched_read_and_deleted(api, demo_corpus, finish_job):
    accepted = launch(api, "runs", demo_corpus, parameters=DEMO_PARAMETERS)
    assert accepted.status_code == 202
    result = finish_job(Job.objects.get(pk=accepted.json()["id"]))
    run = api.get("/api/v1/runs/new/").json()
    assert (run["corpus"], run["vectors"]) == (demo_corpus.name, None)
    assert run["figures"]["cliques"] == result["cliques"]
    assert api.delete("/api/v1/runs/new/").status_code == 204
    assert api.get("/api/v1/runs/").json()["results"] == []


@pytest.mark.parametrize(
    ("route", "body", "message"),
    [
        ("runs", {"parameters": {"min-adj-freq": "many"}}, "min-adj-freq is many"),
        ("runs", {"parameters": {"method": "x"}}, "has no parameter method"),
        ("runs", {"neighbours": 3}, "parameters go in “parameters”"),
        ("sweeps", {"parameters": {"neighbours": [2, [3]]}}, "must be a whole number"),
        ("sweeps", {"parameters": {"neighbours": [2]}}, "two or more values"),
    ],
)
def test_a_wrong_body_is_explained(api, demo_corpus, route, body, message):
    response = launch(api, route, demo_corpus, **body)
    assert response.status_code == 400
    assert message in response.json()["detail"]


def test_walking_the_pages_gives_each_candidate_once(api, demo_run):
    positions, url = [], "/api/v1/runs/first/candidates/?page_size=10"
    while url:
        page = api.get(url).json()
        positions += [candidate["position"] for candidate in page["results"]]
        url = page["next"]
    assert positions == list(range(demo_run.figures["candidates"]))


def test_a_runs_cliques_graph_and_comparison(api, demo_run):
    cliques = api.get("/api/v1/runs/first/cliques/")
    assert cliques["Content-Type"] == "text/plain; charset=utf-8"
    assert "\néles : " in cliques.text
    near = api.get("/api/v1/runs/first/neighbourhood/", {"adjective": "Éles"}).json()
    assert (near["words"][0], set(near["edges"][0])) == ("éles", {"a", "b", "weight", "linked"})
    assert api.get("/api/v1/runs/first/neighbourhood/?adjective=nincs").status_code == 404
    same = api.get("/api/v1/runs/first/comparison/first/?difference=same").json()
    assert same["count"] == demo_run.figures["ambiguous"]


def test_a_sweep_is_launched_and_read(api, demo_corpus, finish_job):
    suggested = api.get(f"/api/v1/corpora/{demo_corpus}/parameters/").json()["sparse"]
    grid = {name: [value] for name, value in suggested.items()} | {"neighbours": [3, 2]}
    finish_job(Job.objects.get(pk=launch(api, "sweeps", demo_corpus, parameters=grid).json()["id"]))
    points = api.get("/api/v1/sweeps/new/").json()["points"]
    assert [point["parameters"]["neighbours"] for point in points] == [2, 3]
    assert points[0]["figures"]["edges"] < points[1]["figures"]["edges"]


def test_the_pages_of_a_comparison_add_up_to_the_whole(api, demo_run):
    whole = [row.adjective for row in compared_adjectives(demo_run, demo_run)]
    address = "/api/v1/runs/first/comparison/first/"
    paged, following = [], f"{address}?page_size=2"
    while following:
        page = api.get(following).json()
        paged += [row["adjective"] for row in page["results"]]
        following = page["next"]
    assert paged == whole
    found = api.get(address, {"search": "ELES"}).json()["results"]
    assert [row["adjective"] for row in found] == [word for word in whole if "éles" in word] != []
    assert api.get(address, {"difference": "only_first"}).json()["results"] == []
