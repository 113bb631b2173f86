"""Scoring a system, and the results of a release."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.formats import get_format
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from annotation.releases.models import Release
from annotation.releases.selectors.releases import release_for
from annotation.systems import services
from annotation.systems.forms import ComparisonForm, ScoreForm
from annotation.systems.scorer import scorer_of
from annotation.systems.selectors.downloads import predictions_download, results_download
from annotation.systems.selectors.results import ReleaseResults
from annotation.systems.selectors.systems import score_of_system, system_of, systems_of
from huwic_base.accounts.access import SignedInRequest
from huwic_base.web.forms import errors_on, form_for
from huwic_base.web.paging import page_of


def score(request: SignedInRequest, name: str, version: int) -> HttpResponse:
    access, release = release_for(request.user, name, version)
    form = form_for(ScoreForm, request, release=release, initial=request.GET.dict())
    context = {"access": access, "release": release, "form": form}
    if form.is_valid():
        with errors_on(form):
            result = services.score_upload(release, user=request.user, **form.cleaned_data)
            if kept := result.get("system"):
                messages.success(request, _("Kept “{name}”.").format(name=kept["name"]))
                return _to_results(release, result["split"])
            context |= _score_context(request, release, result)
    return render(request, "systems/score.html", context)


@require_GET
def results(request: SignedInRequest, name: str, version: int) -> HttpResponse:
    from annotation.core.systems import wording

    access, release = release_for(request.user, name, version)
    shown = ReleaseResults(release, request.GET.get("split"), request.user)
    table, decimal_mark = shown.table(), get_format("DECIMAL_SEPARATOR")
    form = ComparisonForm(table, data=request.GET if "first" in request.GET else None)
    context = {
        "access": access,
        "release": release,
        "splits": scorer_of(release).splits(release),
        "table": table,
        "columns": wording.parts_of(table),
        "groups": wording.groups_of(table, decimal_mark),
        "caption": wording.caption_of(table),
        "kinds": {row["kind"] for row in table["rows"]},
        "systems": systems_of(release).filter(split=shown.split),
        "form": form,
    }
    if form.is_valid():
        with errors_on(form):
            comparison = shown.compare(**form.cleaned_data)
            context["verdict"] = wording.verdict_of(comparison)
            context["tests"] = wording.comparison_grid(comparison, decimal_mark)
    return render(request, "systems/results.html", context)


@require_GET
def results_file(
    request: SignedInRequest, name: str, version: int, suffix: str
) -> HttpResponseBase:
    _access, release = release_for(request.user, name, version)
    shown = ReleaseResults(release, request.GET.get("split"), request.user)
    return results_download(request, shown, suffix)


@require_GET
def system_detail(request: SignedInRequest, name: str, version: int, pk: int) -> HttpResponse:
    access, release = release_for(request.user, name, version)
    system = system_of(release, pk)
    context = {"access": access, "release": release, "system": system}
    context |= _score_context(request, release, score_of_system(system))
    return render(request, "systems/detail.html", context)


@require_GET
def predictions(request: SignedInRequest, name: str, version: int, pk: int) -> HttpResponseBase:
    return predictions_download(system_of(release_for(request.user, name, version)[1], pk))


@require_POST
def delete(request: SignedInRequest, name: str, version: int, pk: int) -> HttpResponse:
    _access, release = release_for(request.user, name, version)
    system = system_of(release, pk)
    services.delete_system(system)
    messages.success(request, _("Deleted “{name}”.").format(name=system.name))
    return _to_results(release, system.split)


def _score_context(
    request: SignedInRequest, release: Release, result: dict[str, Any]
) -> dict[str, Any]:
    titles = scorer_of(release).labels
    labels = [(title, result["labels"][label]) for label, title in titles.items()]
    return {"result": result, "labels": labels, "page": page_of(request, result["adjectives"])}


def _to_results(release: Release, split: str) -> HttpResponse:
    arguments = [release.campaign.name, release.version]
    return redirect(reverse("release-results", args=arguments, query={"split": split}))


_RELEASE = "campaigns/<name>/releases/<int:version>"
_SYSTEM = f"{_RELEASE}/systems/<int:pk>"
urls = [
    path(f"{_RELEASE}/score/", score, name="release-score"),
    path(f"{_RELEASE}/results/", results, name="release-results"),
    path(f"{_RELEASE}/results.<suffix>", results_file, name="release-results-file"),
    path(f"{_SYSTEM}/", system_detail, name="release-system"),
    path(f"{_SYSTEM}/predictions/", predictions, name="release-system-predictions"),
    path(f"{_SYSTEM}/delete/", delete, name="release-system-delete"),
]
