import re
from datetime import timedelta

import pytest
from django.contrib.auth.backends import ModelBackend
from django.utils import timezone
from playwright.sync_api import expect

from huwic_base.accounts.models import Invitation
from huwic_base.accounts.services import change_user, reset_password
from huwic_base.errors import BadInput, Refused
from tests.fixtures.people import NEW_PASSWORD, link_in


def authenticate(**credentials):
    return ModelBackend().authenticate(None, **credentials)


def test_a_new_user_signs_in_with_the_printed_password_in_any_case(huwic):
    password = huwic("user", "add", "Éva", "--role", "linguist", "--json")["password"]
    assert authenticate(username="éva", password=password).role == "linguist"
    huwic("user", "password", "Éva")
    assert authenticate(username="Éva", password=password) is None


@pytest.mark.parametrize(
    ("name", "cause"),
    [("ADMIN", "already a user"), ("a/b", "cannot be a name"), ("x" * 65, "up to 64")],
)
def test_unusable_names(huwic, admin, name, cause):
    with pytest.raises(BadInput, match=cause):
        huwic("user", "add", name, "--role", "annotator")


def test_the_last_admin_stays(admin):
    with pytest.raises(Refused, match="only admin"):
        change_user(admin, role="linguist", is_active=True)


def test_a_reset_link_sets_the_password_of_its_user_alone(client, client_of, admin, linguist):
    link = link_in(client_of(admin).post(f"/people/{linguist.pk}/password/"))
    assert "too short" in client.post(link, {"password": "short"}).text
    client.post(link, {"name": "admin", "password": NEW_PASSWORD})
    assert authenticate(username="linguist", password=NEW_PASSWORD) == linguist
    assert authenticate(username="admin", password=NEW_PASSWORD) is None


def test_an_invitation_survives_a_taken_name_but_not_its_expiry(client, client_of, admin):
    link = link_in(client_of(admin).post("/people/invite/", {"role": "linguist"}))
    assert "already a user" in client.post(link, {"name": "admin", "password": NEW_PASSWORD}).text
    assert client.get(link).status_code == 200
    Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert "has expired" in client.get(link).text


def test_oversized_uploads_are_refused_unread(client, client_of, admin, settings):
    settings.MAX_UPLOAD_BYTES = 3_000_000
    huge = {"CONTENT_LENGTH": "4000000"}
    assert client.post("/sign-in/", **huge).status_code == 401
    assert client_of(admin).generic("POST", "/api/v1/users/", "x", **huge).status_code == 413


def test_an_invitation_can_be_revoked(client, client_of, admin):
    link = link_in(client_of(admin).post("/people/invite/", {"role": "admin"}))
    client_of(admin).post(re.search(r'"(\S+/revoke/)"', client_of(admin).get("/people/").text)[1])
    assert client.get(link).status_code == 404


def test_a_password_may_not_be_the_name(client, client_of, admin):
    link = link_in(client_of(admin).post("/people/invite/", {"role": "linguist"}))
    assert "too similar" in client.post(link, {"name": "kovacsbela", "password": "kovacsbela"}).text


def test_a_switched_off_person_gets_no_password_or_link(client_of, admin, linguist):
    change_user(linguist, role="linguist", is_active=False)
    assert "new password" not in client_of(admin).get(f"/people/{linguist.pk}/").text
    assert "is switched off" in client_of(admin).post(f"/people/{linguist.pk}/password/").text
    with pytest.raises(Refused, match="is switched off"):
        reset_password(linguist)


def test_a_secret_is_shown_only_to_who_made_it(client_of, admin, linguist):
    other = client_of(linguist)
    reply = client_of(admin).post("/people/invite/", {"role": "admin"})
    other.cookies.update(reply.cookies)
    assert "No longer shown" in other.get(reply.url).text


def test_an_invitation_is_labelled_and_a_reload_makes_no_other(admin, page_of):
    page = page_of(admin, viewport={"width": 1200, "height": 800})
    page.goto("/people/")
    page.get_by_label("Name").fill("Béla")
    page.get_by_role("button", name="Or invite by link").click()
    link = page.locator(".secret").inner_text()
    page.reload()
    expect(page.locator("h1")).to_have_text("No longer shown")
    page.goto("/people/")
    expect(page.get_by_role("row", name="Unused link")).to_contain_text(f"Béla …{link[-7:]}")
    assert Invitation.objects.count() == 1

    page.get_by_role("button", name="Magyar").click()
    expect(page.locator("html")).to_have_attribute("lang", "hu")
    brand, languages = (page.locator(each).bounding_box() for each in (".brand", ".languages"))
    assert languages["y"] < brand["y"] + brand["height"], "the header wraps"
