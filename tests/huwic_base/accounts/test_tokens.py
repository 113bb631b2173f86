"""When tokens and logins end."""

import pytest
from django.test import Client

from huwic_base.accounts.models import Token, User
from huwic_base.accounts.services import change_user, issue_token
from huwic_base.errors import NotFound, Refused
from tests.fixtures.people import NEW_PASSWORD, PASSWORD, link_in


def works(secret):
    headers = {"Authorization": f"Token {secret}"}
    return Client().get("/api/v1/campaigns/", headers=headers).status_code == 200


def is_signed_in(client):
    return client.get("/account/").status_code == 200


def test_a_token_is_stored_hashed_and_only_its_owner_revokes_it_on_the_account_page(
    huwic, client_of, annotator, linguist
):
    first, second = (huwic("user", "token", "annotator", "--json")["token"] for _ in range(2))
    assert first not in str(list(Token.objects.values()))
    client_of(linguist).post(f"/account/tokens/{Token.objects.first().pk}/revoke/")
    client_of(annotator).post(f"/account/tokens/{Token.objects.last().pk}/revoke/")
    assert (works(first), works(second)) == (False, True)


@pytest.mark.parametrize("way", ["command", "link", "account page"])
def test_a_new_password_ends_tokens_logins_and_links(way, huwic, client_of, admin, annotator):
    secret, others_secret = issue_token(annotator), issue_token(admin)
    elsewhere, here = client_of(annotator), client_of(annotator)
    link = link_in(client_of(admin).post(f"/people/{annotator.pk}/password/"))
    if way == "command":
        huwic("user", "password", "annotator")
    elif way == "link":
        here.post(link, {"password": NEW_PASSWORD})
    else:
        new = {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}
        here.post("/account/", {"old_password": PASSWORD, **new})
    assert (works(secret), works(others_secret)) == (False, True)
    assert (is_signed_in(elsewhere), is_signed_in(here)) == (False, way != "command")
    assert Client().get(link).status_code == 404


@pytest.mark.parametrize("by_an_earlier_version", [False, True])
def test_nothing_comes_back_with_a_person(by_an_earlier_version, client_of, admin, annotator):
    secret, browser, admins_browser = issue_token(annotator), client_of(annotator), client_of(admin)
    link = link_in(admins_browser.post(f"/people/{annotator.pk}/password/"))
    if by_an_earlier_version:
        User.objects.filter(pk=annotator.pk).update(is_active=False)
    else:
        change_user(annotator, role="annotator", is_active=False)
    assert not works(secret)
    admins_browser.post(f"/people/{annotator.pk}/", {"role": "annotator", "is_active": "on"})
    assert (works(secret), is_signed_in(browser)) == (False, False)
    assert Client().get(link).status_code == 404
    assert is_signed_in(admins_browser)
    assert browser.post("/sign-in/", {"username": "annotator", "password": PASSWORD}).url == "/"


def test_a_new_role_ends_nothing(client_of, annotator):
    secret, browser = issue_token(annotator), client_of(annotator)
    change_user(annotator, role="linguist", is_active=True)
    assert (works(secret), is_signed_in(browser)) == (True, True)


def test_someone_who_is_switched_off_gets_no_token_or_link(huwic, client_of, admin, annotator):
    change_user(annotator, role="annotator", is_active=False)
    with pytest.raises(Refused, match="switched off"):
        huwic("user", "token", "annotator")
    assert client_of(admin).post(f"/people/{annotator.pk}/password/").status_code == 409


def test_admins_see_and_revoke_tokens_by_page_api_and_command(huwic, client_of, admin, annotator):
    secrets, client = [issue_token(annotator) for _ in range(4)], client_of(admin)
    page = client.get(f"/people/{annotator.pk}/").text
    assert all(secret[:6] in page and secret not in page for secret in secrets)
    listed = client.get("/api/v1/users/annotator/tokens/").json()["results"][::-1]
    assert [token["hint"] for token in listed] == [secret[:6] for secret in secrets]

    client.post(f"/people/{annotator.pk}/tokens/{listed[0]['id']}/revoke/")
    assert client.delete(f"/api/v1/users/annotator/tokens/{listed[1]['id']}/").status_code == 204
    huwic("user", "revoke", "annotator", listed[2]["id"])
    with pytest.raises(NotFound, match="has no token"):
        huwic("user", "revoke", "admin", listed[3]["id"])
    assert list(map(works, secrets)) == [False, False, False, True]
    (left,) = huwic("user", "tokens", "annotator", "--json")["tokens"]
    assert left["id"] == listed[3]["id"]
