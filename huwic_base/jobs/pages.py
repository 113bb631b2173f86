from datetime import timedelta

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import HttpResponseClientRedirect

from huwic_base.accounts.access import SignedInRequest, linguists_only
from huwic_base.errors import Refused
from huwic_base.jobs import restarting, selectors, services, upkeep
from huwic_base.jobs.models import Job
from huwic_base.jobs.quick import Done
from huwic_base.web.paging import page_of

LOG_LINES_ON_RESULT_PAGE = 4


def redirect_to_result(request: SignedInRequest, work: Job | Done, query: str = "") -> HttpResponse:
    """To what quick work made, or else to the job's page, which goes on to it."""
    if isinstance(work, Job):
        return redirect(work)
    _show_log(request, work.log)
    route, *arguments = work.outcome.job_fields()["result_page"]
    return redirect(reverse(route, args=arguments) + query)


def _show_log(request: SignedInRequest, log: list[str], job: Job | None = None) -> None:
    for line in log[:LOG_LINES_ON_RESULT_PAGE]:
        messages.info(request, line)
    if rest := log[LOG_LINES_ON_RESULT_PAGE:]:
        text = _("Further messages: {count:,}").format(count=len(rest))
        link = job and format_html('<a href="{}">{}</a>', job.get_absolute_url(), text)
        messages.info(request, link or text)


@linguists_only
@require_GET
def job_list(request: SignedInRequest) -> HttpResponse:
    upkeep.recover_silent_parts()  # in case every worker is dead
    jobs = page_of(request, selectors.jobs_for(request.user))
    return render(request, "jobs/list.html", {"jobs": jobs})


@linguists_only
@require_GET
@never_cache  # or Back would show it unfinished, and it would go on again
def job_detail(request: SignedInRequest, pk: int) -> HttpResponse:
    upkeep.recover_silent_parts()
    job = get_object_or_404(selectors.jobs_for(request.user), pk=pk)
    log = job.log_lines()
    if request.htmx and job.result_url:
        # The reader may have left by now, and a message given here would meet them elsewhere.
        return HttpResponseClientRedirect(f"{request.path}?onward")
    if "onward" in request.GET and job.result_url:
        _show_log(request, log, job)
        return redirect(job.result_url)
    context = {
        "job": job,
        "log": log,
        "lacks_worker": selectors.lacks_worker(job),
        "poll_interval": _poll_interval(job),
    }
    return render(request, "jobs/_status.html" if request.htmx else "jobs/detail.html", context)


def _poll_interval(job: Job) -> str:
    """Poll often at first, since most jobs end within two seconds."""
    return "100ms" if timezone.now() - job.created_at < timedelta(seconds=2) else "500ms"


@linguists_only
@require_POST
def job_cancel(request: SignedInRequest, pk: int) -> HttpResponse:
    job = get_object_or_404(selectors.jobs_for(request.user), pk=pk)
    services.cancel(job)
    return redirect(job)


@linguists_only
@require_POST
def job_discard_upload(request: SignedInRequest, pk: int) -> HttpResponse:
    job = get_object_or_404(selectors.jobs_for(request.user), pk=pk)
    restarting.discard_unless_in_use(job.upload)
    if job.has_upload:
        raise Refused(_("A job under way is reading these files."))
    return redirect(job)
