from datetime import datetime

import pytest
from django.template import Context, Template
from django.urls import resolve
from django.utils import translation


@pytest.mark.parametrize(
    ("path", "is_current"), [("/jobs/1/", True), ("/new/run/", True), ("/people/", False)]
)
def test_a_section_is_marked_on_the_pages_of_its_areas(rf, path, is_current):
    request = rf.get(path)
    request.resolver_match = resolve(path)
    link = Template('{% nav_link "job-list" "Jobs" "run" %}').render(Context({"request": request}))
    assert ("aria-current" in link) == is_current


def test_english_dates_are_british():
    with translation.override("en"):
        shown = Template("{{ when }}").render(Context({"when": datetime(2026, 1, 2, 13, 57)}))
    assert shown == "2 Jan 2026, 13:57"
