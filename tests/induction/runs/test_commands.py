import pytest

from huwic_base.errors import BadInput, NotFound

SPARSE = ["--min-adj-freq", 3, "--min-context-freq", 1, "--neighbours", 2, "--min-noun-freq", 1]


def test_induce_prints_the_figures(huwic, demo_run):
    arguments = ["--corpus", demo_run.corpus, "--method", "sparse", *SPARSE, "--json"]
    assert huwic("induce", "again", *arguments) == {"name": "again", **demo_run.figures}
    assert [run["name"] for run in huwic("runs", "list", "--json")["runs"]] == ["again", "first"]
    huwic("runs", "delete", "again")
    assert "again" not in huwic("runs", "list")


def test_an_unknown_corpus_is_named(huwic):
    with pytest.raises(NotFound, match="no corpus named “nincs”"):
        huwic("induce", "first", "--corpus", "nincs")


def test_export_writes_every_candidate_in_the_authors_format(huwic, demo_run):
    lines = [line for line in huwic("cliques", "export", "first").splitlines() if line]
    first = demo_run.candidates.first()
    assert len(lines) == 2 * demo_run.figures["candidates"]
    assert lines[:2] == [f"{first.adjective} : {', '.join(first.members)}", ", ".join(first.nouns)]


def test_a_sweep_prints_a_row_for_each_point(huwic, demo_corpus):
    arguments = ["--corpus", demo_corpus, "--method", "sparse", "min-noun-freq=1"]
    header, *rows = huwic("sweep", "a", *arguments, "min-adj-freq=3,5000").splitlines()
    assert header.startswith("min adj freq  adjectives")
    assert [(row.split()[0], row.split()[-1]) for row in rows] == [("3", "done"), ("5000", "empty")]
    huwic("runs", "delete-sweep", "a")
    assert not demo_corpus.sweeps.exists()
    with pytest.raises(BadInput, match="“cutof=1” is not like"):
        huwic("sweep", "b", *arguments, "cutof=1")


def test_compare_counts_the_differences(huwic, demo_run, add_run):
    add_run("strict", min_noun_freq=10**6)
    compared = huwic("runs", "compare", "first", "strict", "--json")
    assert compared["only_first"] == len(compared["adjectives"]) == demo_run.figures["ambiguous"]
    assert "only first" in huwic("runs", "compare", "first", "strict")
