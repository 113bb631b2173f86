"""A campaign's agreement: the page, its longer tables, and its plots."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path, re_path
from django.utils import dateformat, timezone
from django.utils.translation import gettext as _

from annotation.agreement.selectors import human_ceiling_of, results_for
from annotation.agreement.tags import band_name
from annotation.campaigns.selectors.access import CampaignAccess, access_to
from annotation.core.agreement import plots
from annotation.core.agreement.levels import Level
from annotation.core.campaigns.rights import Right
from huwic_base.accounts.access import SignedInRequest
from huwic_base.web.images import svg_response
from huwic_base.web.paging import page_of

if TYPE_CHECKING:
    from annotation.core.agreement.campaign import CampaignResults

ROWS_SHOWN = 10
ROWS_PLOTTED = 30

_ABOUT_PRESUPPOSED = ("distinction", "confirmed")


def agreement(request: SignedInRequest, name: str) -> HttpResponse:
    access, results = _asked(request, name)
    context = {
        "access": access,
        "results": results,
        "agreement": results.agreement,
        "ceiling": human_ceiling_of(access.campaign, results),
        "pairs": results.agreement.pairwise.pairs[:ROWS_SHOWN],
        "lemmas": list(results.by_lemma[:ROWS_SHOWN]),
        "distinctions": list(results.by_distinction[:ROWS_SHOWN]),
    }
    return render(request, "agreement/page.html", context)


def agreement_by(request: SignedInRequest, name: str, part: str) -> HttpResponse:
    access, results = _asked(request, name, part)
    rows = results.agreement.pairwise.pairs if part == "pair" else getattr(results, f"by_{part}")
    context = {
        "access": access,
        "agreement": results.agreement,
        "part": part,
        "page": page_of(request, rows),
    }
    return render(request, "agreement/by.html", context)


def agreement_plot(request: SignedInRequest, name: str, part: str) -> HttpResponse:
    access, results = _asked(request, name, part)
    return svg_response(request, _PLOTS[part](results), f"{access.campaign}-agreement-{part}")


def _asked(
    request: SignedInRequest, name: str, part: str = ""
) -> tuple[CampaignAccess, "CampaignResults"]:
    access = access_to(request.user, name, Right.SEE_RESULTS)
    if part in _ABOUT_PRESUPPOSED:
        access.require(Right.PREPARE)
    level = next((each for each in Level if each == request.GET.get("level")), None)
    return access, results_for(access, level)


def _plot_pairs(results: "CampaignResults") -> bytes:
    pairs = results.agreement.pairwise.pairs[:ROWS_PLOTTED]
    rows = [(f"{pair.first} – {pair.second}", pair.kappa) for pair in pairs]
    return plots.ranking(rows, _("Cohen’s kappa"))


def _plot_lemmas(results: "CampaignResults") -> bytes:
    parts = results.by_lemma[:ROWS_PLOTTED]
    rows = [
        (part.word(with_pos=len(results.by_pos) > 1), part.coefficients.observed) for part in parts
    ]
    return plots.ranking(rows, _("Observed agreement"))


def _plot_time(results: "CampaignResults") -> bytes:
    rows = []
    for part in results.by_time:
        end = timezone.localtime(part.keys["end"])
        rows.append((dateformat.format(end, "M j\nH:i"), part.coefficients.alpha))
    return plots.timeline(rows, _("Krippendorff’s alpha"), _("End of each stretch of items"))


def _plot_confirmed(results: "CampaignResults") -> bytes:
    rows = [(band_name(band), band.confirmation.confirmed) for band in results.bands]
    return plots.ranking(rows, _("Share of presupposed labels confirmed"))


_PLOTS: dict[str, Callable[["CampaignResults"], bytes]] = {
    "pair": _plot_pairs,
    "lemma": _plot_lemmas,
    "time": _plot_time,
    "confirmed": _plot_confirmed,
}

_BELOW = r"^campaigns/(?P<name>[^/]+)/agreement"

urls = [
    path("campaigns/<name>/agreement/", agreement, name="campaign-agreement"),
    re_path(
        rf"{_BELOW}/by/(?P<part>pair|pos|lemma|distinction|time)/$",
        agreement_by,
        name="campaign-agreement-by",
    ),
    re_path(
        rf"{_BELOW}/(?P<part>{'|'.join(_PLOTS)})\.svg$",
        agreement_plot,
        name="campaign-agreement-plot",
    ),
]
