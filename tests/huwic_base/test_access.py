from types import SimpleNamespace

import pytest

from huwic_base.accounts.invitations import invite
from huwic_base.jobs.models import Job
from tests.fixtures.access import ADMINS, EVERYONE, LINGUISTS, SIGNED_IN, Route


def person(world):
    return [world.person.pk]


def persons_token(world):
    return ["other", world.person.tokens.create(digest="any").pk]


def job(world):
    return [world.job.pk]


ROUTES = [
    Route("home", SIGNED_IN),
    Route("health", EVERYONE),
    Route("language", EVERYONE, "POST"),
    Route("sign-in", EVERYONE),
    Route("sign-out", SIGNED_IN, "POST"),
    Route("account", SIGNED_IN),
    Route("secret", SIGNED_IN),
    Route("token-create", SIGNED_IN, "POST"),
    Route("token-revoke", SIGNED_IN, "POST", lambda world: [1]),
    Route("user-list", ADMINS),
    Route("user-list", ADMINS, "POST"),
    Route("user-detail", ADMINS, "POST", person),
    Route("user-password", ADMINS, "POST", person),
    Route("user-token-revoke", ADMINS, "POST", lambda world: [world.person.pk, 1]),
    Route("api-user-tokens", ADMINS, "GET", lambda world: ["other"]),
    Route("api-user-token", ADMINS, "DELETE", persons_token),
    Route("audit-trail", ADMINS),
    Route("invitation-revoke", ADMINS, "POST", lambda world: [1]),
    Route("user-invite", ADMINS, "POST"),
    Route("invitation", EVERYONE, "GET", lambda world: [invite(role="annotator")[1]]),
    Route("api-user-list", ADMINS),
    Route("api-user-list", ADMINS, "POST"),
    Route("api-schema", SIGNED_IN),
    Route("api-docs", SIGNED_IN),
    Route("job-list", LINGUISTS),
    Route("job-detail", ADMINS, "GET", job),  # it is the admin's job, so others do not see it
    Route("job-cancel", ADMINS, "POST", job),
    Route("job-upload-delete", ADMINS, "POST", job),
    Route("api-job-list", LINGUISTS),
    Route("api-job-detail", ADMINS, "GET", job),
    Route("api-job-cancel", ADMINS, "POST", job),
]


@pytest.mark.parametrize("route", ROUTES, ids=str)
def test_access(route, check_access, admin, add_person):
    job = Job.objects.create(kind="any", untranslated_title="A job", arguments={}, user=admin)
    check_access(route, SimpleNamespace(person=add_person("other"), job=job))
