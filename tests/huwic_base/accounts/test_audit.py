from importlib import import_module

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from lxml import html

from huwic_base.accounts.models import AuditEvent
from huwic_base.accounts.services import issue_token
from huwic_base.errors import HuwicError
from huwic_base.jobs.models import Job
from tests.fixtures.people import NEW_PASSWORD, PASSWORD, link_in

pytestmark = pytest.mark.django_db(transaction=True)

SENTENCE = "1\téles\téles\tADJ\t_\t_\t2\tamod\t_\t_\n2\tkés\tkés\tNOUN\t_\t_\t0\troot\t_\t_\n\n"


def trail(client):
    """Who, what and subject, as the page shows them, oldest first and without the sign-ins."""
    rows = html.fromstring(client.get("/people/audit/").text).iterfind(".//tbody/tr")
    shown = [tuple(" ".join(cell.text_content().split()) for cell in row[1:]) for row in rows]
    return [row for row in reversed(shown) if row[1] != "Signed in"]


def test_the_audit_trail_tells_who_did_what_and_keeps_no_secret(client, admin, linguist):
    client.post("/sign-in/", {"username": PASSWORD, "password": "admin"})
    client.post("/sign-in/", {"username": "admin", "password": PASSWORD})
    client.post(f"/people/{linguist.pk}/", {"role": "admin", "is_active": "on"})
    client.post(link_in(client.post("/people/invite/", {"role": "admin"})), {"name": "x"})
    assert list(AuditEvent.objects.reverse().values_list("user", "action", "subject")) == [
        (None, "failed to sign in", ""),
        (admin.pk, "signed in", ""),
        (admin.pk, "role", "linguist: admin"),
        (admin.pk, "POST user-invite", "/people/invite/"),
    ]
    assert trail(client)[1] == ("admin", "Set a role", "linguist: admin")


def test_the_audit_trail_leaves_out_what_was_refused(client_of, admin):
    client = client_of(admin)
    replies = [
        client.post("/people/", {"name": "anna"}),
        client.post("/people/", {"name": "ADMIN", "role": "admin"}),
        client.post(f"/people/{admin.pk}/", {"role": "annotator"}),
        client.post("/people/invite/", {"role": "king"}, HTTP_REFERER="/people/"),
        client.post("/people/", {"name": "anna", "role": "admin"}),
    ]
    assert [reply.status_code for reply in replies] == [200, 200, 200, 302, 302]
    posts = AuditEvent.objects.filter(action__startswith="POST")
    assert [event.subject for event in posts] == ["/people/ (anna)"]
    client.post("/api/v1/users/", {"name": "bela", "role": "admin"}, format="json")
    assert AuditEvent.objects.first().subject == "/api/v1/users/ (bela)"


def test_changes_to_people_are_called_what_they_are(client, client_of, admin, annotator):
    browser, person = client_of(admin), f"/people/{annotator.pk}/"
    browser.post(person, {"role": "annotator"})
    for role in ("annotator", "annotator", "linguist"):
        browser.post(person, {"role": role, "is_active": "on"})
    hint = issue_token(annotator)[:6]
    browser.post(f"{person}tokens/{annotator.tokens.get().pk}/revoke/")
    client.post(link_in(browser.post(f"{person}password/")), {"password": NEW_PASSWORD})
    invitation = link_in(browser.post("/people/invite/", {"role": "admin"}))
    client.post(invitation, {"name": "bela", "password": NEW_PASSWORD})
    assert trail(browser) == [
        ("admin", "Switched a person off", "annotator"),
        ("admin", "Switched a person on", "annotator"),
        ("admin", "Set a role", "annotator: linguist"),
        ("admin", "Revoked a token", f"annotator: {hint}…"),
        ("admin", "Made a link for a new password", "annotator"),
        ("annotator", "Chose a new password through a link", ""),
        ("admin", "Made an invitation link", "/people/invite/"),
        ("bela", "Accepted an invitation", "admin"),
    ]


def test_a_job_counts_as_done_only_when_it_is(client_of, admin, finish_job):
    client = client_of(admin)
    for name, text in [
        ("good", SENTENCE),
        ("bad", f"{SENTENCE}1\tcut short\n"),
        ("late", SENTENCE),
    ]:
        upload = SimpleUploadedFile("a.conllu", text.encode())
        client.post("/api/v1/corpora/", {"name": name, "file": upload})
    good, bad, _late = Job.objects.order_by("pk")
    finish_job(good)
    with pytest.raises(HuwicError):
        finish_job(bad)
    client.post(f"/jobs/{good.pk}/cancel/")  # too late, so it does nothing
    assert [what for _who, what, _subject in trail(client)] == [
        "Added a corpus",
        "Add the corpus “bad” Failed",
        "Add the corpus “late” Waiting",
    ]


def test_the_entries_of_earlier_versions_are_completed(client_of, admin):
    def record(action, subject, user=None):
        AuditEvent.objects.create(action=action, subject=subject, user=user)

    for action in ("switched off", "role", "role"):
        record(action, "anna: annotator")
        record("POST user-detail", "/people/9/", admin)
    Job.objects.create(untranslated_title="Add it", arguments={}, user=admin, state="failed")
    record("POST api-corpus-list", "/api/v1/corpora/", admin)
    record("POST token-create", "/account/tokens/", admin)
    import_module("huwic_base.accounts.migrations.0003_complete_audit_events").complete(apps, None)
    assert [row[:2] for row in trail(client_of(admin)) if row[2] != "/people/9/"] == [
        ("admin", "Switched a person off"),
        ("admin", "Switched a person on"),
        ("admin", "Set a role"),
        ("admin", "Add it Failed"),
        ("admin", "Made a token"),
    ]
