"""Making, reading and downloading releases."""

from typing import Any

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext
from django.views.decorators.http import require_GET, require_POST

from annotation.campaigns.models import Task
from annotation.campaigns.selectors.access import Right, standing_of
from annotation.core.formats.registry import formats_for
from annotation.core.pairs.datasheet import baseline_titles
from annotation.core.releases.options import parse_split
from annotation.pairs.forms.releases import CeilingForm, ReleaseForm, ScoreForm
from annotation.pairs.selectors.next_release import outlook_for
from annotation.pairs.services.ceilings import make_ceiling_campaign
from annotation.releases.selectors import releases as selectors
from annotation.releases.selectors.downloads import download_of
from annotation.releases.services import releases as services
from huwic_base.accounts.access import SignedInRequest
from huwic_base.jobs.selectors import active_jobs
from huwic_base.web.forms import errors_on, form_for


def release_list(request: SignedInRequest, name: str) -> HttpResponse:
    standing = standing_of(request.user, name, Right.RELEASE)
    campaign = standing.campaign
    if campaign.task == Task.SENSES:
        return redirect("sample-releases", name)
    form = form_for(ReleaseForm, request, task=campaign.task)
    if form.is_valid():
        if form.cleaned_data["presupposed"]:
            standing.require(Right.PREPARE)
        with errors_on(form):
            choices: dict[str, Any] = form.cleaned_data | {
                "split": parse_split(form.cleaned_data["split"])
            }
            return redirect(services.launch_release(campaign, user=request.user, **choices))
    context = {
        "standing": standing,
        "form": form,
        "releases": campaign.releases.all(),
        "outlook": outlook_for(standing),
        "jobs": active_jobs(request.user, "release", "package").filter(arguments__campaign=name),
    }
    return render(request, "pairs/releases/list.html", context)


@require_GET
def release_detail(request: SignedInRequest, name: str, version: int) -> HttpResponse:
    standing, release = selectors.release_for(request.user, name, version)
    if standing.campaign.task == Task.SENSES:
        return redirect(release)
    packages = {package.format: package for package in release.packages.all()}
    sheet = release.datasheet
    context = {
        "standing": standing,
        "release": release,
        "sheet": sheet,
        "formats": [
            (key, each.title, packages.get(key))
            for key, each in formats_for(standing.campaign.task).items()
        ],
        "baselines": [
            (title, sheet["baselines"][key].values())
            for key, title in baseline_titles(gettext).items()
        ],
    }
    return render(request, "pairs/releases/detail.html", context)


@require_POST
def add_format(request: SignedInRequest, name: str, version: int) -> HttpResponse:
    _standing, release = selectors.release_for(request.user, name, version)
    wanted = request.POST.get("format", "")
    return redirect(services.launch_package(release, wanted, user=request.user))


@require_GET
def download(
    request: SignedInRequest, name: str, version: int, format_name: str, file: str = ""
) -> HttpResponseBase:
    return download_of(selectors.package_for(request.user, name, version, format_name), file)


def score(request: SignedInRequest, name: str, version: int) -> HttpResponse:
    standing, release = selectors.release_for(request.user, name, version)
    form, result = form_for(ScoreForm, request), None
    if form.is_valid():
        with errors_on(form):
            result = selectors.score_of_upload(release, **form.cleaned_data)
    context = {"standing": standing, "release": release, "form": form, "result": result}
    return render(request, "pairs/releases/score.html", context)


def ceiling(request: SignedInRequest, name: str, version: int) -> HttpResponse:
    standing, release = selectors.release_for(request.user, name, version)
    form = form_for(CeilingForm, request)
    if form.is_valid():
        with errors_on(form):
            return redirect(make_ceiling_campaign(release, **form.cleaned_data))
    context = {"standing": standing, "release": release, "form": form}
    return render(request, "pairs/releases/ceiling.html", context)


_RELEASE = "campaigns/<name>/releases/<int:version>"

urls = [
    path("campaigns/<name>/releases/", release_list, name="campaign-releases"),
    path(f"{_RELEASE}/", release_detail, name="release-detail"),
    path(f"{_RELEASE}/score/", score, name="release-score"),
    path(f"{_RELEASE}/ceiling/", ceiling, name="release-ceiling"),
    path(f"{_RELEASE}/formats/", add_format, name="release-formats"),
    path(f"{_RELEASE}/formats/<format_name>.zip", download, name="release-zip"),
    path(f"{_RELEASE}/formats/<format_name>/<file>", download, name="release-file"),
]
