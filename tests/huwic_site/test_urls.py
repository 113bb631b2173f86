from importlib import import_module
from pathlib import Path

from django.urls import get_resolver

from huwic_site.audit_wording import WORDING

ROOT = Path(__file__).parents[2]


def names_in(patterns):
    for pattern in patterns:
        if hasattr(pattern, "url_patterns"):
            yield from names_in(pattern.url_patterns)
        else:
            yield pattern.name


def tried_routes():
    files = ROOT.glob("tests/**/test*_access.py")
    modules = [".".join(file.relative_to(ROOT).with_suffix("").parts) for file in files]
    return [route for module in modules for route in import_module(module).ROUTES]


def test_every_route_is_tried_in_every_role():
    assert set(names_in(get_resolver().url_patterns)) == {route.name for route in tried_routes()}


def test_the_audit_trail_has_words_for_every_change(settings):
    audited = [route for route in tried_routes() if route.name not in settings.UNAUDITED_ROUTES]
    assert {str(route) for route in audited if route.method != "GET"} <= WORDING.keys()
    worded = {action.split()[1] for action in WORDING if action.split()[0].isupper()}
    assert worded <= {route.name for route in audited}
