"""Whether the application can do its work, for supervisors and monitors."""

from http import HTTPStatus

from django.contrib.auth.decorators import login_not_required
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from huwic_base.jobs.queues import Queue
from huwic_base.jobs.selectors import served_queues
from huwic_site.launcher import has_unapplied_migrations


@login_not_required
@require_safe
def health(request: HttpRequest) -> JsonResponse:
    from huwic_base.jobs import broker

    checks = {"database": False, "migrations": False, "workers": False}
    try:
        checks.update(migrations=not has_unapplied_migrations(), database=True)
        checks.update(workers=served_queues() >= set(Queue))
    except Error:
        pass  # what was not reached stays False
    checks["broker"] = broker.is_reachable()
    status = HTTPStatus.OK if all(checks.values()) else HTTPStatus.SERVICE_UNAVAILABLE
    return JsonResponse(checks, status=status)
