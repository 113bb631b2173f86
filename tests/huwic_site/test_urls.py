from importlib import import_module
from pathlib import Path

from django.urls import get_resolver

ROOT = Path(__file__).parents[2]


def names_in(patterns):
    for pattern in patterns:
        if hasattr(pattern, "url_patterns"):
            yield from names_in(pattern.url_patterns)
        else:
            yield pattern.name


def test_every_route_is_tried_in_every_role():
    files = ROOT.glob("tests/**/test_*_access.py")
    modules = [".".join(file.relative_to(ROOT).with_suffix("").parts) for file in files]
    tried = {route.name for module in modules for route in import_module(module).ROUTES}
    assert set(names_in(get_resolver().url_patterns)) == tried
