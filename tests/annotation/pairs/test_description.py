"""The admin's description of a dataset, through each entrance and into its releases."""

import pytest

from annotation.core.campaigns.origins import Origin, SourceCredit
from huwic_base.errors import HuwicError
from tests.fixtures.pairs import settled_drafts

PAGE, API = "/campaigns/settled/description/", "/api/v1/campaigns/settled/description/"


def test_it_is_given_once_through_any_entrance(campaign_of, release, huwic, admin, client_of):
    campaign, client = campaign_of(settled_drafts(range(40))), client_of(admin)
    bare = release(campaign)
    stored = {path.name: path.read_bytes() for path in bare.packages.get().path.iterdir()}
    assert "Missing from the datasheet: Title, Authors, Licence, Citation," in (
        client.get("/campaigns/settled/releases/").text
    )

    opened = client.get(PAGE).context["form"]["shown"].value()
    huwic("describe", "settled", "--title", "HuWiC", "--licence", "CC BY 4.0")
    client.patch(API, {"citation": "Kis (2027)", "period": "1900"}, format="json")
    typed = {"shown": opened, "authors": "Kis, Anna\r\n\r\nA Group", "annotators": "Two\r\nlines"}
    assert client.post(PAGE, typed).status_code == 302

    told = {
        "title": "HuWiC",
        "authors": ["Kis, Anna", "A Group"],
        "licence": "CC BY 4.0",
        "citation": "Kis (2027)",
        "period": "1900",
        "annotators": "Two\nlines",
    }
    shown = client.get(API).json()
    assert shown == huwic("describe", "settled", "--json")
    assert {key: shown[key] for key in shown if shown[key]} == told | {"missing": ["intended_use"]}
    described = release(campaign)
    assert (described.version, described.datasheet["description"]) == (2, told)
    assert release(campaign) == described
    assert "datasheet: Intended use." in client.get(described.get_absolute_url()).text
    assert "datasheet: Title, " in client.get(bare.get_absolute_url()).text
    assert stored == {path.name: path.read_bytes() for path in bare.packages.get().path.iterdir()}
    assert huwic("describe", "settled", "--author", "", "--json")["authors"] == []


def test_a_bad_value_is_refused_and_nothing_is_stored(campaign_of, huwic, admin, client_of):
    campaign_of(settled_drafts(range(2)))
    client = client_of(admin)
    for field, value in (("year", "27"), ("url", "javascript:alert(1)"), ("licence", "x" * 301)):
        assert client.patch(API, {"title": "T", field: value}).json()["field"] == field
        assert field in client.post(PAGE, {"title": "T", field: value}).context["form"].errors
        with pytest.raises(HuwicError):
            huwic("describe", "settled", "--title", "T", f"--{field}", value)
    assert client.get(API).json()["title"] == ""


def test_an_uncredited_corpus_is_linked_to_its_form(campaign_of, demo_corpus, admin, client_of):
    campaign = campaign_of(settled_drafts(range(4)))
    campaign.origin = Origin(corpora=(SourceCredit("demo"), SourceCredit("pairs.tsv")))
    campaign.save()
    page = client_of(admin).get("/campaigns/settled/releases/").text
    assert "Sources without a licence or a citation: demo, pairs.tsv." in page
    assert 'href="/corpora/demo/credit/"' in page
    assert "/corpora/pairs.tsv/" not in page
