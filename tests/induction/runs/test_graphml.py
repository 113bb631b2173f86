import networkx as nx
import pytest

from induction.runs import models


@pytest.fixture
def check_graph(demo_run):
    def check(graph):
        figures = demo_run.figures
        assert (len(graph), graph.size()) == (figures["adjectives"], figures["edges"])
        assert "éles" in graph
        for sense in demo_run.candidates.all():
            assert nx.density(graph.subgraph(sense.members)) == 1

    return check


def test_the_command_prints_the_graph(huwic, check_graph):
    check_graph(nx.parse_graphml(huwic("runs", "export-graph", "first")))


def test_the_api_gives_the_graph(linguist, client_of, check_graph):
    response = client_of(linguist).get("/api/v1/runs/first/graph/")
    assert response["Content-Type"] == "application/graphml+xml"
    check_graph(nx.parse_graphml(response.text))


def test_the_page_downloads_the_graph(page_of, linguist, check_graph):
    page = page_of(linguist)
    page.goto("/runs/first/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the graph").click()
    assert download.value.suggested_filename == "first.graphml"
    check_graph(nx.read_graphml(download.value.path()))


def test_a_huge_graph_is_left_to_the_command(
    huwic, linguist, client_of, demo_run, check_graph, monkeypatch
):
    monkeypatch.setattr(models, "MAX_DOWNLOAD_EDGES", demo_run.figures["edges"] - 1)
    page, refusal = map(client_of(linguist).get, ["/runs/first/", "/api/v1/runs/first/graph/"])
    assert refusal.status_code == 409
    assert "huwic runs export-graph" in refusal.text
    assert "huwic runs export-graph" in page.text
    assert "first.graphml" not in page.text
    check_graph(nx.parse_graphml(huwic("runs", "export-graph", "first")))
