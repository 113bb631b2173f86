"""One meaning to a name."""

import ast
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parents[1]
PACKAGES = ("huwic_site", "annotation", "induction", "huwic_base")


def test_no_two_classes_share_a_name():
    files_by_name = defaultdict(list)
    for file in (file for package in PACKAGES for file in (ROOT / package).rglob("*.py")):
        if "migrations" not in file.parts:
            for node in ast.parse(file.read_text("utf-8")).body:
                if isinstance(node, ast.ClassDef):
                    files_by_name[node.name].append(str(file.relative_to(ROOT)))
    assert "Campaign" in files_by_name
    assert {name: files for name, files in files_by_name.items() if len(files) > 1} == {}
