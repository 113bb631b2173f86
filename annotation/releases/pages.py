"""Making, reading and downloading releases."""

from typing import Any

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.http import require_GET, require_POST

from annotation.campaigns.selectors.access import access_to
from annotation.core.campaigns.rights import Right
from annotation.releases.forms import DescriptionForm, offer_joining
from annotation.releases.selectors import releases as selectors
from annotation.releases.selectors.descriptions import description_of
from annotation.releases.selectors.downloads import download_of
from annotation.releases.services import releases as services
from annotation.releases.services.descriptions import describe_dataset
from huwic_base.accounts.access import SignedInRequest
from huwic_base.jobs.selectors import active_jobs
from huwic_base.web.editing import one_save_at_a_time
from huwic_base.web.forms import errors_on, form_for


def release_list(request: SignedInRequest, name: str) -> HttpResponse:
    access = access_to(request.user, name, Right.RELEASE)
    campaign, pages = access.campaign, access.campaign.task.pages
    if request.resolver_match and request.resolver_match.url_name != pages.releases_route:
        return redirect(pages.releases_route, name)
    releases = selectors.releases_with(campaign)
    lasting = campaign.task.releaser.lasting_choices([campaign])
    form = form_for(pages.release_form, request, initial=lasting)
    offer_joining(form, campaign)
    if form.is_valid():
        selectors.check_may_release(access, form.cleaned_data)
        # What was left as it stood is chosen again, now that the joined campaigns are known.
        untouched = {key: None for key in lasting if form.cleaned_data[key] == lasting[key]}
        with errors_on(form):
            choices: dict[str, Any] = form.cleaned_data | untouched
            job = services.launch_release(campaign, user=request.user, **choices)
            return redirect(job)
    jobs = active_jobs(request.user, *pages.release_jobs)
    context = {
        "access": access,
        "form": form,
        "releases": releases.select_related("campaign").prefetch_related("packages"),
        "jobs": jobs.filter(arguments__campaign=campaign.name),
    }
    return render(request, pages.releases_template, context)


@one_save_at_a_time
def describe(request: SignedInRequest, name: str) -> HttpResponse:
    access = access_to(request.user, name, Right.RELEASE)
    campaign = access.campaign
    form = form_for(DescriptionForm, request, description=description_of(campaign))
    if form.is_valid():
        with errors_on(form):
            describe_dataset(campaign, **form.changes)
            return redirect(campaign.task.pages.releases_route, name)
    return render(request, "releases/description.html", {"access": access, "form": form})


@require_GET
def release_detail(request: SignedInRequest, name: str, version: int) -> HttpResponse:
    access, release = selectors.release_for(request.user, name, version)
    task = access.campaign.task
    if not task.pages.release_template:
        return redirect(release)
    packages = {package.format: package for package in release.packages.all()}
    formats = [(key, title, packages.get(key)) for key, title in task.releaser.formats.items()]
    context = {"access": access, "release": release, "sheet": release.datasheet, "formats": formats}
    context["hidden_formats"] = selectors.formats_hidden_from(access, release)
    context["with_notes"] = selectors.formats_holding_notes(release)
    return render(request, task.pages.release_template, context)


@require_POST
def add_format(request: SignedInRequest, name: str, version: int) -> HttpResponse:
    _access, release = selectors.release_for(request.user, name, version)
    wanted = request.POST.get("format", "")
    return redirect(services.launch_package(release, wanted, user=request.user))


@require_GET
def download(
    request: SignedInRequest, name: str, version: int, format_name: str, file: str = ""
) -> HttpResponseBase:
    return download_of(selectors.package_for(request.user, name, version, format_name), file)


_RELEASE = "campaigns/<name>/releases/<int:version>"

urls = [
    path("campaigns/<name>/description/", describe, name="release-description"),
    path("campaigns/<name>/releases/", release_list, name="campaign-releases"),
    path(f"{_RELEASE}/", release_detail, name="release-detail"),
    path(f"{_RELEASE}/formats/", add_format, name="release-formats"),
    path(f"{_RELEASE}/formats/<format_name>.zip", download, name="release-zip"),
    path(f"{_RELEASE}/formats/<format_name>/<file>", download, name="release-file"),
]
