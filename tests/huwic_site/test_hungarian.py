import re
from string import Formatter

import pytest
from django.utils import translation

from induction.core.review import reasons
from induction.core.review.edits.decisions import FollowRules, Reject
from induction.core.review.edits.shaping import MergeSenses
from induction.review.services.adjectives import edit_adjective
from scripts.catalogue import marked_messages, read_catalogue
from tests.fixtures.campaigns import answer_all

HUNGARIAN = {"Accept-Language": "hu-HU,hu;q=0.9,en;q=0.8"}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def keys(catalogue):
    return {(message.context, *forms(message.id)) for message in catalogue if message.id}


def slots(text):
    """Placeholders and markup. The English separator of thousands may be left out."""
    fields = {
        (name, spec.replace(",", ""))
        for _text, name, spec, _conversion in Formatter().parse(text)
        if name is not None
    }
    return fields, sorted(re.findall(r"%\(\w+\)s|%%|</?\w[^>]*>", text))


def test_the_catalogue_has_exactly_the_marked_messages():
    assert keys(read_catalogue()) == keys(marked_messages()), "Run scripts/translations."


def test_every_message_is_translated_with_its_placeholders_and_markup():
    catalogue = read_catalogue()
    faulty = [
        english
        for message in catalogue
        if message.id
        for english, hungarian in zip(forms(message.id), forms(message.string), strict=True)
        if message.fuzzy or not hungarian or slots(english) != slots(hungarian)
    ]
    assert faulty == []
    assert not catalogue.obsolete


def test_no_text_that_a_page_may_show_names_an_option_without_its_command():
    texts = [text for message in read_catalogue() for text in forms(message.id)]
    naming = [text for text in texts if re.search(r"--[a-z]", text)]
    assert [text for text in naming if not re.search(r"(huwic|xmllint) ", text)] == []


def test_the_browser_decides_until_the_switch_is_used(client, db):
    assert "Lost your password?" in client.get("/sign-in/").text
    assert "Elfelejtette a jelszavát?" in client.get("/sign-in/", headers=HUNGARIAN).text

    switched = client.post("/language/", {"language": "en", "next": "/sign-in/?next=/runs/"})
    assert switched.url == "/sign-in/?next=/runs/"
    assert "Lost your password?" in client.get("/sign-in/", headers=HUNGARIAN).text


def test_pages_and_errors_come_in_hungarian(client_of, admin, anna, open_campaign):
    campaign = open_campaign()
    annotating = (
        client_of(anna).get(f"{campaign.get_absolute_url()}annotate/", headers=HUNGARIAN).text
    )
    assert '<html lang="hu">' in annotating
    assert "Mentve" in annotating
    assert "Annotálás" in client_of(anna).get("/", headers=HUNGARIAN).text

    missing = client_of(admin).get("/api/v1/corpora/próza/", headers=HUNGARIAN)
    assert missing.json() == {"detail": "Nincs „próza” nevű korpusz."}


def test_ready_reasons_are_exported_in_english_and_shown_in_hungarian(
    demo_inventory, linguist, client_of
):
    adjective = demo_inventory.adjectives.get(lemma="éles")
    with translation.override("hu"):
        for edit in (MergeSenses(1, 2), FollowRules(), Reject(2, reasons.OFFERED["topic"])):
            adjective = edit_adjective(adjective=adjective, edit=edit, user=linguist)

    client = client_of(linguist)
    export = f"{demo_inventory.get_absolute_url()}export/?as=csv"
    table = client.get(export, headers=HUNGARIAN).text
    page = client.get(adjective.get_absolute_url(), headers=HUNGARIAN).text
    assert table == client.get(export).text
    for english, hungarian in {
        "Merged into sense 2": "Összevonva ezzel: 2. jelentés",
        "Too few nouns": "Túl kevés főnév",
        "Another topic": "2. jelentés elvetve: Más téma",
    }.items():
        assert english in table
        assert hungarian in page


@pytest.fixture
def assert_same_in_both_languages(release):
    def checksums(campaign, language, formats, **choices):
        with translation.override(language):
            made = release(campaign, *formats, **choices)
        sums = dict(made.packages.values_list("format", "checksums"))
        made.packages.all().delete()
        made.delete()
        return sums

    def check(campaign, *formats, **choices):
        english = checksums(campaign, "en", formats, **choices)
        assert english.keys() == set(formats)
        assert checksums(campaign, "hu", formats, **choices) == english

    return check


def test_pairs_are_released_alike_in_both_languages(generate, assert_same_in_both_languages):
    assert_same_in_both_languages(generate(), "jsonl", "xlsx", "durel", presupposed=True)


def test_senses_are_released_alike_in_both_languages(
    open_sample, anna, bela, assert_same_in_both_languages
):
    campaign = open_sample()
    for annotator in (anna, bela):
        answer_all(annotator, campaign, lambda item: f"{item.sample_item.word}.1")
    assert_same_in_both_languages(campaign, "senseval")


def test_splitting_a_sense_has_one_name_which_is_not_that_of_a_releases_split():
    catalogue = read_catalogue()
    texts = [catalogue.get("Split", "a sense"), catalogue["Split…"], catalogue["Split a sense"]]
    assert all(text.string.startswith("Szétbont") for text in texts)
