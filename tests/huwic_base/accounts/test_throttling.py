import pytest
from django.test import Client

from huwic_base.accounts import throttling
from tests.fixtures.people import PASSWORD

SIGNED_IN, BLOCKED = 302, 429


def sign_in(password=PASSWORD, *, name="admin", forwarded_for="", browser=None):
    headers = {"X-Forwarded-For": forwarded_for} if forwarded_for else {}
    credentials = {"username": name, "password": password}
    return (browser or Client()).post("/sign-in/", credentials, headers=headers).status_code


def fail_ten_times(**options):
    for _attempt in range(10):
        sign_in("a guess", **options)


@pytest.fixture
def behind_a_proxy(settings):
    settings.REST_FRAMEWORK = {**settings.REST_FRAMEWORK, "NUM_PROXIES": 1}


def test_ten_failures_block_a_name_in_every_spelling_but_nobody_else(client, admin, linguist):
    for name in ["admin", "Admin"] * 5:
        client.post("/sign-in/", {"username": name, "password": "a guess"})
    blocked = client.post("/sign-in/", {"username": "ADMIN", "password": PASSWORD})
    assert (blocked.status_code, "Too many attempts" in blocked.text) == (429, True)
    assert client.post("/sign-in/", {"username": "linguist", "password": PASSWORD}).url == "/"


def test_behind_a_proxy_failures_block_only_the_address_that_the_proxy_saw(admin, behind_a_proxy):
    fail_ten_times(forwarded_for="192.0.2.1")
    assert sign_in(forwarded_for="192.0.2.2, 192.0.2.1") == BLOCKED
    assert sign_in(forwarded_for="192.0.2.2") == SIGNED_IN
    assert sign_in(forwarded_for="no address") == SIGNED_IN


def test_without_a_proxy_the_header_counts_for_nothing(admin):
    fail_ten_times(forwarded_for="192.0.2.1")
    assert sign_in(forwarded_for="192.0.2.2") == BLOCKED


def test_strangers_at_the_same_address_do_not_block_a_known_browser(admin, linguist):
    own, colleagues = Client(), Client()
    sign_in(browser=own)
    sign_in(browser=colleagues, name="linguist")
    own.post("/sign-out/")
    fail_ten_times(browser=colleagues)
    assert (sign_in(browser=own, name="Admin"), sign_in()) == (SIGNED_IN, BLOCKED)
    fail_ten_times(browser=own)
    assert sign_in(browser=own) == BLOCKED


def test_changing_addresses_gives_no_endless_guesses(admin, behind_a_proxy, monkeypatch):
    monkeypatch.setattr(throttling, "FAILURES_FROM_ANYWHERE", 12)
    own = Client()
    sign_in(browser=own)
    for number in range(12):
        sign_in("a guess", forwarded_for=f"192.0.2.{number}")
    assert (sign_in(forwarded_for="192.0.2.99"), sign_in(browser=own)) == (BLOCKED, SIGNED_IN)
