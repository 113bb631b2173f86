from collections import Counter
from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_GET, require_http_methods

from huwic_base.accounts.access import SignedInRequest, admins_only, linguists_only
from huwic_base.jobs.models import Job
from huwic_base.jobs.selectors import active_jobs
from huwic_base.web.deleting import delete_view
from huwic_base.web.forms import errors_on, form_for
from huwic_base.web.paging import page_of
from induction.core.corpus.parts_of_speech import is_adjective
from induction.core.corpus.wording import worded, worded_noop
from induction.core.runs.comparison import Difference
from induction.core.runs.methods.registry import METHODS, method_named
from induction.corpus.models import Corpus
from induction.runs import selectors
from induction.runs.forms import CandidateFilter, RunForm
from induction.runs.models import Candidate, Run, Sweep
from induction.runs.services.launching import launch_run
from induction.runs.terms import figure_terms, labelled, parameter_labels

WORDS_PER_PAGE = 20
CANDIDATES_PER_WORD = 50
DIFFERENCE_LABELS = {
    Difference.ONLY_FIRST: worded_noop("Ambiguous only in {first}"),
    Difference.ONLY_SECOND: worded_noop("Ambiguous only in {second}"),
    Difference.OTHER_CLIQUES: worded_noop("Other near-synonyms"),
    Difference.OTHER_NOUNS: worded_noop("Other nouns"),
    Difference.SAME: worded_noop("The same"),
}


@linguists_only
@require_GET
def run_list(request: SignedInRequest) -> HttpResponse:
    context = {
        "runs": page_of(request, selectors.runs()),
        "sweeps": selectors.sweeps(),
        "methods": {name: _(method.label) for name, method in METHODS.items()},
        "jobs": active_jobs(request.user, "induce", "sweep"),
    }
    return render(request, "runs/list.html", context)


@admins_only
@require_http_methods(["GET", "POST"])
def run_create(request: SignedInRequest) -> HttpResponse:
    return launch_page(request, RunForm, launch_run, "runs/create.html")


def launch_page(
    request: SignedInRequest, form_class: type[RunForm], launch: Callable[..., Job], template: str
) -> HttpResponse:
    if not Corpus.objects.exists():
        return render(request, template)
    form = form_for(form_class, request, initial=request.GET.dict())
    if form.is_valid():
        with errors_on(form):
            return redirect(launch(**form.launch_arguments(), user=request.user))
    return render(request, template, {"form": form})


def form_query(like: Run | Sweep, parameters: dict[str, Any]) -> str:
    """What fills in the launching form with the same inputs and these parameters."""
    inputs = {
        "corpus": like.corpus,
        "vectors": like.vectors or "",
        "pos": like.pos,
        "method": like.method,
    }
    return urlencode(inputs | parameters)


@linguists_only
@require_GET
def run_detail(request: SignedInRequest, name: str) -> HttpResponse:
    run = selectors.runs().named(name)
    method = method_named(run.method)
    narrowing = CandidateFilter(request.GET, run.pos)
    candidates = selectors.candidates(run, **narrowing.cleaned_data if narrowing.is_valid() else {})
    context = {
        "run": run,
        "method": method,
        "figure_terms": figure_terms(method, run.pos),
        "parameters": labelled(method, run.pos, run.parameters),
        "again": form_query(run, run.parameters),
        "others": selectors.runs()
        .filter(pos=run.pos)
        .exclude(pk=run.pk)
        .values_list("name", flat=True),
        "shows_near_synonyms": is_adjective(run.pos) or run.figures["edges"] > 0,
        "filter": narrowing,
        **_page_of_candidates(request, candidates),
    }
    return render(request, "runs/detail.html", context)


def _page_of_candidates(request: SignedInRequest, found: QuerySet[Candidate]) -> dict[str, Any]:
    """A page ends between words. A hub, which can have thousands, leads to pages of its own."""
    if word := request.GET.get("word"):
        candidates = page_of(request, found.filter(adjective=word), size=CANDIDATES_PER_WORD)
        return {"page": candidates, "candidates": candidates}
    page = page_of(request, selectors.words_of(found), size=WORDS_PER_PAGE)
    counts = {row["adjective"]: row["count"] for row in page}
    shown = selectors.first_of_each_word(found.filter(adjective__in=counts), CANDIDATES_PER_WORD)
    hubs = {word: count for word, count in counts.items() if count > CANDIDATES_PER_WORD}
    return {"page": page, "candidates": shown, "hubs": hubs}


@linguists_only
@require_GET
def run_comparison(request: SignedInRequest, name: str) -> HttpResponse:
    first, second = map(selectors.runs().named, (name, request.GET.get("with", "")))
    differences = selectors.differences(first, second, search=request.GET.get("search", ""))
    tally = Counter(differences.values())
    labels = {
        kind: worded(text, first.pos).format(first=first, second=second)
        for kind, text in DIFFERENCE_LABELS.items()
    }
    shown = request.GET.get("difference", "")
    adjectives = [word for word, own in differences.items() if shown in ("", own)]
    page = page_of(request, adjectives, size=30)
    compared = selectors.compared_adjectives(first, second, among=page.object_list)
    context = {
        "first": first,
        "second": second,
        "both": [first, second],
        "settings": _differing_settings(first, second),
        "kinds": [
            ("", _("All"), len(differences)),
            *((kind.value, label, tally[kind]) for kind, label in labels.items()),
        ],
        "shown": shown,
        "page": page,
        "rows": [(row, labels[row.difference]) for row in compared],
    }
    return render(request, "runs/comparison.html", context)


def _differing_settings(first: Run, second: Run) -> list[tuple[Any, Any, Any]]:
    method, other = method_named(first.method), method_named(second.method)
    rows = [
        (_("Corpus"), first.corpus, second.corpus),
        (_("Vectors"), first.vectors, second.vectors),
        (_("Method"), _(method.label), _(other.label)),
        *(
            (label, first.parameters[name], second.parameters[name])
            for name, label in parameter_labels(method, first.pos).items()
            if name in first.parameters and name in second.parameters
        ),
    ]
    return [row for row in rows if row[1] != row[2]]


run_delete = delete_view(Run.objects.named, then="run-list")

urls = [
    path("runs/", run_list, name="run-list"),
    path("new/run/", run_create, name="run-create"),
    path("runs/<name>/", run_detail, name="run-detail"),
    path("runs/<name>/comparison/", run_comparison, name="run-comparison"),
    path("runs/<name>/delete/", run_delete, name="run-delete"),
]
