from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_GET, require_http_methods

from huwic_base.accounts.access import SignedInRequest, admins_only, linguists_only
from huwic_base.web.deleting import delete_view
from huwic_base.web.images import svg_response
from induction.core.corpus.wording import worded
from induction.core.runs.methods.base import Method
from induction.core.runs.methods.registry import method_named
from induction.runs import selectors
from induction.runs.forms import SweepForm
from induction.runs.models import Sweep
from induction.runs.pages.runs import form_query, launch_page
from induction.runs.pages.sweep_plot import PLOTTED_FIGURES, SweepPlot
from induction.runs.services.launching import launch_sweep
from induction.runs.terms import figure_terms, labelled, parameter_labels


@admins_only
@require_http_methods(["GET", "POST"])
def sweep_create(request: SignedInRequest) -> HttpResponse:
    return launch_page(request, SweepForm, launch_sweep, "runs/sweeps/create.html")


@linguists_only
@require_GET
def sweep_detail(request: SignedInRequest, name: str) -> HttpResponse:
    sweep = selectors.sweeps().named(name)
    plot = _plot_asked_for(request, sweep)
    method = plot.method
    columns = {
        name: label
        for name, label in parameter_labels(method, sweep.pos).items()
        if name in plot.varied
    }
    fixed = {
        name: value for name, value in plot.points[0].parameters.items() if name not in columns
    }
    context = {
        "sweep": sweep,
        "method": method,
        "fixed": labelled(method, sweep.pos, fixed),
        "columns": columns,
        "figure_terms": figure_terms(method, sweep.pos),
        "plottable": _plottable(method, sweep.pos),
        "plot": plot,
        "rows": [
            (
                point,
                [point.parameters[name] for name in columns],
                form_query(sweep, point.parameters),
            )
            for point in plot.points
        ],
    }
    return render(request, "runs/sweeps/detail.html", context)


@linguists_only
@require_GET
def sweep_plot(request: SignedInRequest, name: str) -> HttpResponse:
    return svg_response(
        request, _plot_asked_for(request, selectors.sweeps().named(name)).svg(), name
    )


def _plot_asked_for(request: SignedInRequest, sweep: Sweep) -> SweepPlot:
    def asked(key: str, choices: list[str]) -> str:
        return request.GET.get(key, "") if request.GET.get(key) in choices else choices[0]

    method, varied = method_named(sweep.method), selectors.varied_in(sweep)
    figure = asked("figure", list(_plottable(method, sweep.pos)))
    return SweepPlot(
        method, list(sweep.points.all()), varied, asked("along", varied), figure, sweep.pos
    )


def _plottable(method: Method, pos: str) -> dict[str, str]:
    return {
        name: worded(label, pos)
        for name, label in PLOTTED_FIGURES.items()
        if name in method.figures
    }


sweep_delete = delete_view(Sweep.objects.named, then="run-list")

urls = [
    path("new/sweep/", sweep_create, name="sweep-create"),
    path("sweeps/<name>/", sweep_detail, name="sweep-detail"),
    path("sweeps/<name>/plot.svg", sweep_plot, name="sweep-plot"),
    path("sweeps/<name>/delete/", sweep_delete, name="sweep-delete"),
]
