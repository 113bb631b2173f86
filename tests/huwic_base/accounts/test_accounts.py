import re
from datetime import timedelta

import pytest
from django.contrib.auth.backends import ModelBackend
from django.utils import timezone

from huwic_base.accounts.models import AuditEvent, Invitation, Token
from huwic_base.accounts.services import change_user
from huwic_base.errors import BadInput, Refused
from tests.fixtures.people import PASSWORD

NEW_PASSWORD = "a long enough one"


def authenticate(**credentials):
    return ModelBackend().authenticate(None, **credentials)


def link_in(response):
    return re.search(r'class="secret">(.*?)<', response.text)[1]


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


def test_a_token_is_stored_hashed_and_ends_with_its_revocation_or_its_user(
    huwic, client, client_of, annotator
):
    def status(secret):
        headers = {"Authorization": f"Token {secret}"}
        return client.get("/api/v1/campaigns/", headers=headers).status_code

    first, second = (huwic("user", "token", "annotator", "--json")["token"] for _ in range(2))
    assert first not in str(list(Token.objects.values()))
    client_of(annotator).post(f"/account/tokens/{Token.objects.last().pk}/revoke/")
    assert (status(first), status(second)) == (401, 200)
    change_user(annotator, role="annotator", is_active=False)
    assert status(second) == 401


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


def test_ten_failures_block_a_name_in_every_spelling_but_nobody_else(client, admin, linguist):
    for name in ["admin", "Admin"] * 5:
        client.post("/sign-in/", {"username": name, "password": "a guess"})
    blocked = client.post("/sign-in/", {"username": "ADMIN", "password": PASSWORD})
    assert (blocked.status_code, "Too many attempts" in blocked.text) == (429, True)
    assert client.post("/sign-in/", {"username": "linguist", "password": PASSWORD}).url == "/"


@pytest.mark.django_db(transaction=True)
def test_the_audit_trail_tells_who_did_what_and_keeps_no_secret(client, admin, linguist):
    client.post("/sign-in/", {"username": PASSWORD, "password": "admin"})
    client.post("/sign-in/", {"username": "admin", "password": PASSWORD})
    client.post(f"/people/{linguist.pk}/", {"role": "admin", "is_active": "on"})
    client.post(link_in(client.post("/people/invite/", {"role": "admin"})), {"name": "x"})
    assert list(AuditEvent.objects.reverse().values_list("user", "action", "subject")) == [
        (None, "failed to sign in", ""),
        (admin.pk, "signed in", ""),
        (None, "role", "linguist: admin"),
        (admin.pk, "POST user-detail", f"/people/{linguist.pk}/"),
        (admin.pk, "POST user-invite", "/people/invite/"),
    ]
    trail = client.get("/people/audit/").text
    assert "<td>Set a role</td><td>linguist: admin</td>" in trail
    assert "<td>Made an invitation link</td>" in trail


@pytest.mark.django_db(transaction=True)
def test_the_audit_trail_leaves_out_what_was_refused(client_of, admin):
    client = client_of(admin)
    replies = [
        client.post("/people/", {"name": "anna"}),
        client.post("/people/", {"name": "ADMIN", "role": "admin"}),
        client.post(f"/people/{admin.pk}/", {"role": "annotator"}),
        client.post("/people/invite/", {"role": "king"}, HTTP_REFERER="/people/"),
        client.post("/people/", {"name": "anna", "role": "admin"}),
    ]
    assert [reply.status_code for reply in replies] == [200, 200, 200, 302, 200]
    posts = AuditEvent.objects.filter(action__startswith="POST")
    assert [event.subject for event in posts] == ["/people/ (anna)"]
    client.post("/api/v1/users/", {"name": "bela", "role": "admin"}, format="json")
    assert AuditEvent.objects.first().subject == "/api/v1/users/ (bela)"


def test_oversized_uploads_are_refused_unread(client, client_of, admin, settings):
    settings.MAX_UPLOAD_BYTES = 3_000_000
    huge = {"CONTENT_LENGTH": "4000000"}
    assert client.post("/sign-in/", **huge).status_code == 401
    assert client_of(admin).generic("POST", "/api/v1/users/", "x", **huge).status_code == 413


def test_an_invitation_can_be_revoked(client, client_of, admin):
    link = link_in(client_of(admin).post("/people/invite/", {"role": "admin"}))
    client_of(admin).post(re.search(r'"(\S+/revoke/)"', client_of(admin).get("/people/").text)[1])
    assert client.get(link).status_code == 404
