"""Whether the application can do its work, for supervisors and monitors."""

from contextlib import suppress
from http import HTTPStatus

from django.contrib.auth.decorators import login_not_required
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from huwic_base.disk import spare_bytes
from huwic_base.errors import Refused
from huwic_base.jobs.queues import Queue
from huwic_base.jobs.selectors import served_queues
from huwic_site.migration_state import has_unapplied_migrations


def health_checks() -> dict[str, bool]:
    from huwic_base.jobs import broker

    checks = {"database": False, "workers": False, "migrations": False}
    with suppress(Error, Refused):  # the checks after a failure stay False
        checks.update(workers=served_queues() >= set(Queue), database=True)
        checks.update(migrations=not has_unapplied_migrations())
    return {**checks, "broker": broker.is_reachable(), "disk": spare_bytes() > 0}


@login_not_required
@require_safe
def health(request: HttpRequest) -> JsonResponse:
    checks = health_checks()
    status = HTTPStatus.OK if all(checks.values()) else HTTPStatus.SERVICE_UNAVAILABLE
    return JsonResponse(checks, status=status)
