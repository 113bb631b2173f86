from datetime import date

import pytest

from benchmarks import manual, report
from benchmarks.__main__ import PARTS
from benchmarks.rows import Peer, Row
from benchmarks.timing import Timing


@pytest.mark.parametrize("before", ["old\n", ""])
def test_only_the_named_section_is_replaced(before, tmp_path):
    page = tmp_path / "page.md"
    page.write_text(f"<!-- a -->\n{before}<!-- end -->\n<!-- b -->\nkept\n<!-- end -->\n")
    manual.replace_section(page, "a", "new \\1\n")
    assert page.read_text() == "<!-- a -->\nnew \\1\n<!-- end -->\n<!-- b -->\nkept\n<!-- end -->\n"


def test_the_short_table_has_each_size_of_a_chosen_row_and_owns_up_to_a_missing_one(monkeypatch):
    peers = [Peer("Loop", Timing(1)), Peer("Slow", Timing(90))]
    rows = [
        Row("Add", "small", api=Timing(9), command=Timing(4, 80), peers=peers),
        Row("Other", "small", command=Timing(7)),
        Row("Add", "large", command=Timing(30, 90)),
    ]
    section = report.section(rows, [], seed=1, day=date(2027, 1, 4))
    chosen = {"Adding": ("part", "Add", "Command"), "Gone": ("part", "Gone", "Command")}
    monkeypatch.setattr(manual, "CHOSEN", {"short": chosen})
    assert manual.short_table("short", f"<!-- part -->\n{section}<!-- end -->").splitlines()[
        2:
    ] == [
        "| Adding | small | 4.0 s, 80 MB | Loop: 1.0 s; **0.25×** | 2027-01-04 |",
        "|  | large | 30.0 s, 90 MB |  | 2027-01-04 |",
        "| Gone |  | Not measured |  |  |",
    ]


def test_every_part_has_its_results_and_the_manual_repeats_them():
    results, page = (file.read_text("utf-8") for file in (manual.RESULTS, manual.PERFORMANCE))
    for part in PARTS:
        assert f"<!-- {part} -->" in results
    for name in manual.CHOSEN:
        assert manual.short_table(name, results) in manual.section_of(page, name)
