import re
from math import nan

import lxml.etree
import lxml.html
import pytest
from django.utils import translation
from markdown_it import MarkdownIt

from annotation.core.systems.documents import as_latex, as_markdown
from annotation.core.systems.items import Contestant, RowKind, ScoredItem
from annotation.core.systems.plots import results_plot
from annotation.core.systems.results import SplitResults
from annotation.core.systems.wording import caption_of
from huwic_base.errors import HuwicError

ITEMS = [ScoredItem(str(n), f"szó{n // 2}", ("VERB", "ADJ")[n // 20], ("same",)) for n in range(40)]
NAMES = ["[ő] a_b & 5% #1 $x$ {", r"*\input{x} \\ ~^ }", "<b>|`x`|</b> --\"'"]
LATEX_COMMANDS = """begin end caption centering small scriptsize emph setlength tabcolsep
    multicolumn ifdim else fi width linewidth char texttt textasciicircum textasciigrave
    textasciitilde textbackslash textbar textgreater textless textquotesingle
    toprule midrule bottomrule resizebox"""
"""LaTeX's own, and on the last line those of booktabs and graphicx."""


def system(name, right):
    return Contestant(RowKind.SYSTEM, name, name, [float(n < right) for n in range(40)])


LUCKY = Contestant(RowKind.BASELINE, "lucky", "Lucky", [1.0] * 2 + [nan] * 38)
PEOPLE = Contestant(RowKind.HUMAN, "good", "Fresh", [1, 0.5] + [nan] * 38, [1, 2] + [0] * 38)


@pytest.fixture(scope="module")
def table():
    results = SplitResults(ITEMS, [PEOPLE, LUCKY, *(system(name, 30) for name in NAMES)])
    release = {"title": "a_b-v1", "split": "test", "unverified": True, "thinned": True}
    return release | results.table()


def test_a_hungarian_caption_names_the_split_in_hungarian(table):
    with translation.override("hu"):
        assert "(a_b-v1, teszt rész)" in caption_of(table)


def test_few_answers_do_not_look_better():
    silent = Contestant(RowKind.BASELINE, "silent", "Silent", [nan] * 40)
    steady = Contestant(RowKind.BASELINE, "steady", "Steady", system("", 24).credits)
    table = SplitResults(ITEMS, [PEOPLE, silent, LUCKY, steady, system("poor", 10)]).table()
    assert [(r["name"], r["items"], r["answered"], r["accuracy"]) for r in table["rows"]] == [
        ("poor", 40, 40, 0.25),
        ("steady", 40, 40, 0.6),
        ("lucky", 40, 2, 21 / 40),
        ("good", 2, 2, 2 / 3),
    ]
    assert table["by_pos"] == {pos: {"items": 20, "words": 10} for pos in ("ADJ", "VERB")}
    assert [part["accuracy"] for part in table["rows"][0]["by_pos"].values()] == [0, 0.5]


def test_a_comparison_takes_the_items_that_both_were_asked():
    results = SplitResults(ITEMS, [PEOPLE, system("good", 30), system("poor", 10)])
    test = results.compare("poor", "system:good")
    assert (test["items"], test["accuracies"], test["difference"]) == (40, [0.25, 0.75], -0.5)
    assert test["p"] == pytest.approx(2 / 2**10, abs=0.001)
    assert test["by_pos"]["ADJ"]["p"] == pytest.approx(2 / 2**5, abs=0.005)
    test = results.compare("human:good", "poor")
    assert (test["items"], test["accuracies"], test["interval"]) == (2, [2 / 3, 1], None)
    for first, fault in (("good", "human:good, system:good"), ("x", "Choose"), ("poor", "two")):
        with pytest.raises(HuwicError, match=fault):
            results.compare(first, "poor")


def test_many_items_of_few_words_give_a_difference_no_interval():
    items = [item._replace(lemma=f"szó{n % 3}", pos="ADJ") for n, item in enumerate(ITEMS)]
    test = SplitResults(items, [system("good", 30), system("poor", 10)]).compare("good", "poor")
    assert (test["interval"], round(test["p"], 2)) == (None, 0.25)


def test_names_stay_text_in_markdown_and_the_plot(table):
    html = MarkdownIt("commonmark").enable("table").render(as_markdown(table))
    page = lxml.html.fromstring(html)
    rows = [[cell.text_content() for cell in row] for row in page.iter("tr")]
    assert [row[1] for row in rows[1:4]] == NAMES
    assert rows[0][2:] == ["Answered", "All (n = 40)", "Adjectives (n = 20)", "Verbs (n = 20)"]
    assert re.fullmatch(r"66\.7 \[.+\] \(n = 2\)", rows[-1][3])
    for note in ("Unverified", "keep the baselines low", "half right", "rough"):
        assert note in page.text_content()
    texts = set(lxml.etree.fromstring(results_plot(table)).itertext())
    assert {f"{name} (40)" for name in NAMES} <= texts


def test_a_table_without_rows_is_written(table):
    empty = table | {"rows": []}
    assert all(map(len, (as_markdown(empty), as_latex(empty), results_plot(empty))))


def test_the_plot_spans_only_the_intervals_so_that_narrow_ones_show(table):
    narrow = {"accuracy": 0.6, "interval": [0.58, 0.62], "by_pos": {}}
    plot = results_plot(table | {"by_pos": {}, "rows": [table["rows"][0] | narrow]})
    ticks = [int(text) for text in lxml.etree.fromstring(plot).itertext() if text.isdecimal()]
    assert (min(ticks), max(ticks)) == (58, 62)


def test_the_latex_is_well_formed(table):
    body = as_latex(table).partition("\n")[2]
    assert r"\input" not in body
    bare = re.sub(r"\\\\|\\[#$%&_{}]", lambda found: "¶" * (found[0] == r"\\"), body)
    assert not re.search(r"[#$%_~^]|(¶|rule)\s*[\[*]", bare)
    rows = [line for line in bare.splitlines() if line.endswith("¶") and "multicolumn" not in line]
    assert {row.count("&") for row in rows} == {4}
    for text in (bare, *rows):
        while (inner := re.sub(r"\{[^{}]*\}", "", text)) != text:
            text = inner
        assert not set(text) & set("{}")
    assert re.findall(r"\\(begin|end)\{(.+?)\}", bare) == [
        ("begin", "table*"),
        ("begin", "tabular"),
        ("end", "tabular"),
        ("end", "table*"),
    ]
    assert r"\begin{tabular}{lrrrr}" in bare
    assert set(re.findall(r"\\multicolumn\{(\d+)\}", bare)) == {"5"}
    assert set(re.findall(r"\\([a-zA-Z]+)", bare)) <= set(LATEX_COMMANDS.split())
