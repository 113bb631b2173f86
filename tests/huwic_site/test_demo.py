"""The README's first command, from a wheel that is installed outside the checkout."""

import re
import subprocess
import sys
import sysconfig
from pathlib import Path

import lxml.html
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.fixtures.browser import AnnotatingPage
from tests.fixtures.installations import Installation
from tests.huwic_site.crawl import crawl
from tests.huwic_site.fonts import use_wide_fonts
from tests.huwic_site.walk import Walk

ROOT = Path(__file__).parents[2]
PHONE_WIDTH = 360
READ_BY_PEOPLE = {"title", "alt", "aria-label", "placeholder"}
WITHOUT_TOKENS = "//*[not(@name='csrfmiddlewaretoken' or @data-csrf)]"


def install_wheel(folder):
    """The dependencies are borrowed from this environment, though not the checkout itself."""
    uv, environment = Path(sys.executable).with_name("uv"), folder / "venv"
    subprocess.run([uv, "build", "--quiet", "--wheel", "--out-dir", folder, ROOT], check=True)
    subprocess.run([uv, "venv", "--quiet", "--python", sys.executable, environment], check=True)
    install = [uv, "pip", "install", "--quiet", "--no-deps", "--compile-bytecode"]
    subprocess.run([*install, "--python", environment, *folder.glob("*.whl")], check=True)
    (packages,) = environment.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return environment / "bin" / "huwic"


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    installation = Installation(folder / "home", install_wheel(folder))
    try:
        running = installation.up("--demo")
        running.installation = installation
        yield running
    finally:
        installation.stop()


@pytest.fixture
def sign_in(demo, open_page):
    def sign_in(name, **options):
        return Walk(open_page, demo.address, **options).sign_in(name, demo.passwords[name])

    return sign_in


@pytest.mark.parametrize(
    ("name", "waiting"),
    [
        ("admin", "Go to the campaign"),
        ("linguist", "4 adjectives await review"),
        ("annotator1", "items are waiting for you"),
        ("annotator2", "items are waiting for you"),
        ("adjudicator", "items await your decision"),
    ],
)
def test_something_is_waiting_for_each_role(sign_in, name, waiting):
    expect(sign_in(name).get_by_text(waiting)).to_be_visible()


def test_the_linguist_has_classes_to_sort(sign_in):
    page = sign_in("linguist")
    page.goto("/inventories/demo/")
    page.get_by_role("link", name="éles", exact=True).click()
    expect(page.locator("#unsorted .class").filter(has_text="fény")).to_contain_text("napsütés")
    assert page.locator("#unsorted .class").count() >= 5


@pytest.mark.parametrize(("name", "lemma"), [("demo-nouns", "levél"), ("demo-verbs", "felvesz")])
def test_there_is_a_noun_and_a_verb(demo, name, lemma):
    rows = demo.installation.run("inventory", "export", name, "--format", "csv").stdout
    assert rows.count(f"\n{lemma},") >= 2


def test_it_says_what_is_made_up_and_its_data_can_be_released(demo, tmp_path):
    assert "model-written" in demo.said
    export = ["export", "demo-scripted", tmp_path / "out", "--format", "superglue"]
    assert demo.installation.json(*export)["items"] > 10
    assert "Model-written" in (tmp_path / "out" / "README.md").read_text()


@pytest.mark.parametrize(
    ("name", "scheme"), [("admin", "light"), ("linguist", "dark"), ("adjudicator", "dark")]
)
def test_pages_pass_axe(demo, sign_in, name, scheme):
    page = sign_in(name, color_scheme=scheme)
    faults = {}
    for route, url in crawl(page, demo.address).items():
        if route != "api-docs":  # which is Swagger UI's
            page.goto(url)
            faults[route] = axe(page)
    assert {route: found for route, found in faults.items() if found} == {}


def test_pages_fit_a_phone(demo, sign_in, settings, tmp_path):
    """In Hungarian, whose words are the longer, and in wide fonts."""
    demo.installation.run("export", "demo-scripted", tmp_path / "out", "--format", "superglue")
    page = sign_in("admin", viewport={"width": PHONE_WIDTH, "height": 740})
    pages = crawl(page, demo.address)
    assert "release-detail" in pages
    del pages["api-docs"]
    hungarian = {"name": settings.LANGUAGE_COOKIE_NAME, "value": "hu", "url": demo.address}
    page.context.add_cookies([hungarian])
    widths = {}
    for route, url in pages.items():
        page.goto(url)
        use_wide_fonts(page)
        widths[route] = page.evaluate("document.documentElement.scrollWidth")
    expect(page.locator("html")).to_have_attribute("lang", "hu")
    assert {route: width for route, width in widths.items() if width > PHONE_WIDTH} == {}


def test_the_annotators_page_passes_axe(sign_in):
    assert axe(AnnotatingPage(sign_in("annotator1"), "demo").page) == []


def test_hungarian_numbers_stay_out_of_what_programs_read(demo, sign_in):
    """A decimal comma would break a coordinate, a link or a script's data."""
    page = sign_in("admin")

    def numbers_in_attributes(url, language):
        html = page.request.get(url, headers={"Accept-Language": language}).text()
        return [
            (name, re.findall(r"\d+(?:[.,\xa0]\d+)*", value))
            for element in lxml.html.fromstring(html).xpath(WITHOUT_TOKENS)
            for name, value in element.items()
            if name not in (*READ_BY_PEOPLE, "data-digest")  # a digest of translated text
        ]

    pages = crawl(page, demo.address)
    graph = f"{pages['adjective-detail'].partition('?')[0]}graph/"
    for url in (*pages.values(), graph):
        assert numbers_in_attributes(url, "hu") == numbers_in_attributes(url, "en"), url


def test_the_wheel_speaks_hungarian(demo, open_page):
    page = open_page(demo.address, locale="hu-HU")
    page.goto("/")
    expect(page.get_by_text("Elfelejtette a jelszavát?")).to_be_visible()


def axe(page):
    violations = Axe().run(page).response["violations"]
    return [f"{each['id']}: {each['nodes'][0]['html'][:120]}" for each in violations]
