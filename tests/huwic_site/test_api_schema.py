import inspect
import re
import subprocess
import sys

import pytest
from django.urls import reverse
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.generators import EndpointEnumerator
from drf_spectacular.validation import validate_schema
from playwright.sync_api import expect

from huwic_base.web.schema import openapi_schema


@pytest.fixture
def schema():
    openapi_schema.cache_clear()
    yield openapi_schema
    openapi_schema.cache_clear()


def test_every_route_is_described_without_a_warning(schema):
    GENERATOR_STATS.reset()
    described = schema()
    assert not GENERATOR_STATS, "see the standard error"
    validate_schema(described)
    assert all(each["summary"] for path in described["paths"].values() for each in path.values())
    routes = EndpointEnumerator().get_api_endpoints()
    assert sum(map(len, described["paths"].values())) == len(routes)


def test_a_view_declares_the_input_that_it_reads():
    for path, _pattern, method, view in EndpointEnumerator().get_api_endpoints():
        handler = getattr(view.cls, method.lower(), None)
        if "schema" in getattr(handler, "kwargs", {}):
            decorator, body = inspect.getsource(handler).split("def ", 1)
            for serializer in re.findall(r"validated\(\s*([\w.]+)", body):
                assert serializer in decorator, f"{method} {path}"


def test_the_schema_follows_a_sub_path(schema, settings):
    settings.FORCE_SCRIPT_NAME = "/wic"
    assert schema()["servers"] == [{"url": "/wic/api/v1"}]


def test_starting_a_command_leaves_the_schema_unloaded(monkeypatch):
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "huwic_site.settings")
    code = "import django, sys; django.setup(); import huwic_site.cli; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "annotation.campaigns.commands" in modules
    assert "drf_spectacular" not in modules


def test_the_docs_work_offline_with_the_readers_login(page_of, admin, live_server):
    page, requested = page_of(admin), []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(reverse("account"))
    page.get_by_role("link", name="API reference").click()
    page.get_by_text("Add a person").click()
    page.get_by_role("button", name="Try it out").click()
    page.locator("textarea").fill('{"name": "new", "role": "linguist"}')
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table tbody .response-col_status")).to_have_text("201")
    assert all(url.startswith((live_server.url, "data:")) for url in requested)
