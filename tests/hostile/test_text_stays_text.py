"""Markup, a formula, quotes and a line break, carried from a corpus to its release."""

import csv
import io
import re
from collections import Counter, defaultdict, deque
from urllib.parse import urldefrag, urljoin, urlsplit

import pytest
from django.urls import resolve
from lxml import etree, html
from openpyxl import load_workbook

from annotation.adjudication.services import decide
from annotation.campaigns.models import Campaign
from annotation.campaigns.selectors.access import access_in
from annotation.campaigns.services.campaigns import configure
from annotation.core.formats.registry import FORMATS
from annotation.core.pairs.recipe import Recipe
from annotation.pairs.services.drawing import launch_generation
from huwic_site.demo.project import CORPUS_FILES, PARAMETERS
from induction.core.review.edits.decisions import AcceptPassing
from induction.core.review.edits.notes import AddComment
from induction.core.review.edits.shaping import DescribeSense
from induction.review.services.adjectives import edit_adjective
from induction.review.services.inventories import create_inventory
from induction.runs.models import Run
from induction.runs.services.launching import launch_run
from tests.fixtures.campaigns import answer_all
from tests.hostile.readers import members_of

PLACES = {"lemma", "noun", "file", "gloss", "comment", "note"}
VISITS_PER_ROUTE = 2
_TRACE = re.compile(r"<evil>(" + "|".join(PLACES) + ")")


def hostile(place):
    """Unescaped, it makes an element in text and an attribute in either kind of quotes."""
    return f"=1+1\"evil=\"'evil='$^$<evil>{place}"


def hostile_lines(place):
    return f"{hostile(place)}\r\n=2+2"


@pytest.fixture
def corpus(add_corpus, tmp_path):
    """The demo corpus, with a hostile word for "éles" and for every noun."""
    rows = [row.split("\t") for file in CORPUS_FILES for row in file.read_text("utf-8").split("\n")]
    for row in rows:
        if row[2:4] == ["éles", "ADJ"]:
            row[2] = hostile("lemma")
        elif row[3:4] == ["NOUN"]:
            row[2] = hostile("noun") + row[2]
    path = tmp_path / f"{hostile_lines('file')}.conllu"
    path.write_text("\n".join(map("\t".join, rows)), "utf-8")
    return add_corpus("corpus", path)


@pytest.fixture
def adjective(corpus, finish_job, admin):
    finish_job(
        launch_run(name="run", corpus=corpus, method="sparse", parameters=PARAMETERS, user=admin)
    )
    inventory = create_inventory(name="inventory", run=Run.objects.named("run"))
    adjective = inventory.adjectives.get(lemma=hostile("lemma"))
    glosses = [DescribeSense(sense.id, hostile_lines("gloss")) for sense in adjective.entry.senses]
    for edit in (*glosses, AcceptPassing(), AddComment(hostile_lines("comment"))):
        edit_adjective(adjective=adjective, edit=edit, user=admin)
    return adjective


@pytest.fixture
def campaign(corpus, adjective, finish_job, admin, anna, bela, judge):
    drawing = {"inventories": [adjective.inventory], "corpora": [corpus], "recipe": Recipe()}
    finish_job(launch_generation(name="campaign", user=admin, **drawing))
    campaign = Campaign.objects.named("campaign")
    configure(campaign, state="open", annotators=[anna, bela], adjudicators=[judge])
    answer_all(anna, campaign, lambda item: item.presupposed, note=hostile_lines("note"))
    answer_all(bela, campaign, "same", note=hostile_lines("note"))
    for item in campaign.items.filter(presupposed="different"):
        decide(access_in(judge, campaign), item, label="different", note=hostile_lines("note"))
    return campaign


def crawl(client, *addresses):
    """The route, response and content of everything that links lead to on this site."""
    waiting, seen, visits = deque(addresses), set(addresses), Counter()
    while waiting:
        address = waiting.popleft()
        route = resolve(urlsplit(address).path)
        # Addresses that differ in a format or a plot are different things; those in an id are not.
        kind = route.url_name, *(v for v in route.kwargs.values() if isinstance(v, str))
        visits[kind] += 1
        if visits[kind] > VISITS_PER_ROUTE and address not in addresses:
            continue
        response = client.get(address, follow=True)
        assert response.status_code == 200, address
        content = response.getvalue()
        yield route.url_name, response, content
        if content.strip() and response["Content-Type"].startswith("text/html"):
            for link in html.fromstring(content).xpath("//a/@href | //img/@src | //@hx-get"):
                target = urldefrag(urljoin(address, link)).url
                if re.match("/(?!/|static/|api/)", target) and target not in seen:
                    seen.add(target)
                    waiting.append(target)


def texts_in(content, name):
    """The kind and text of a page or file, or of each in a zip, having checked that it is inert."""
    if name.endswith("zip"):
        for member, inner in members_of(content).items():
            yield from texts_in(inner, member)
    elif name.endswith(("html", "svg")) and content.strip():
        is_svg = name.endswith("svg")
        root = etree.fromstring(content) if is_svg else html.fromstring(content.decode())
        assert not root.xpath("//*[local-name() = 'evil'] | //@evil"), name
        yield "svg" if is_svg else "html", "".join(root.itertext())
    elif name.endswith("xlsx"):
        cells = [c for sheet in load_workbook(io.BytesIO(content)) for row in sheet for c in row]
        assert "f" not in {cell.data_type for cell in cells}, name
        yield "xlsx", " ".join(str(cell.value) for cell in cells)
    elif name.endswith("csv") and b"\t" not in content.partition(b"\n")[0]:  # DURel's are for code.
        rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))
        assert len({len(row) for row in rows}) == 1, name
        assert not [cell for row in rows for cell in row if cell.startswith("=")], name
        yield "csv", " ".join(cell for row in rows for cell in row)


def name_of(route, response):
    disposition = response.get("Content-Disposition", "")
    assert re.fullmatch("[ -~]*", disposition)
    if named := re.fullmatch(
        r"""\w+; filename(?:="((?:[^"\\]|\\.)+)"|\*=utf-8''(\S+))""", disposition
    ):
        return named[1] or named[2]
    assert disposition in ("", "inline")
    return f"{route}.{re.split('[/+;]', response['Content-Type'])[1]}"


def test_hostile_text_stays_text_from_corpus_to_release(
    adjective, campaign, release, admin, client_of
):
    release(campaign, *FORMATS, with_notes=True)
    page = adjective.get_absolute_url()
    starts = [page, f"{page}graph/?download", "/campaigns/campaign/", "/corpora/", "/runs/"]
    starts += [f"/inventories/inventory/export/?as={kind}" for kind in ("xlsx", "csv")]
    starts += [f"/items/{item.pk}/" for item in campaign.items.filter(presupposed="different")[:1]]
    shown, by_route = defaultdict(set), defaultdict(set)
    for route, response, content in crawl(client_of(admin), *starts):
        for kind, text in texts_in(content, name_of(route, response)):
            shown[kind].update(_TRACE.findall(text))
            by_route[route].update(_TRACE.findall(text))

    assert shown["html"] == shown["xlsx"] == PLACES
    assert shown["csv"] >= {"lemma", "noun", "gloss"}
    assert "lemma" in by_route["adjective-graph"]
    assert by_route["campaign-agreement-plot"] == {"lemma"}
