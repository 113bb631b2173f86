from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import HttpResponseClientRedirect

from huwic_base.accounts.access import SignedInRequest, linguists_only
from huwic_base.jobs import selectors, services, upkeep
from huwic_base.jobs.models import State
from huwic_base.web.paging import page_of

# Of the log, shown again on the page of what the job made.
MAX_LINES_CARRIED = 4


@linguists_only
@require_GET
def job_list(request: SignedInRequest) -> HttpResponse:
    upkeep.recover_silent_parts()  # with no worker left, nobody else would
    jobs = page_of(request, selectors.jobs_for(request.user))
    return render(request, "jobs/list.html", {"jobs": jobs})


@linguists_only
@require_GET
def job_detail(request: SignedInRequest, pk: int) -> HttpResponse:
    upkeep.recover_silent_parts()
    job = get_object_or_404(selectors.jobs_for(request.user), pk=pk)
    log = job.log_lines()
    if request.htmx and job.state == State.DONE:
        for line in log[:MAX_LINES_CARRIED]:
            messages.info(request, line)
        return HttpResponseClientRedirect(job.result_url)
    context = {"job": job, "log": log, "lacks_worker": selectors.lacks_worker(job)}
    return render(request, "jobs/_status.html" if request.htmx else "jobs/detail.html", context)


@linguists_only
@require_POST
def job_cancel(request: SignedInRequest, pk: int) -> HttpResponse:
    job = get_object_or_404(selectors.jobs_for(request.user), pk=pk)
    services.cancel(job)
    return redirect(job)
