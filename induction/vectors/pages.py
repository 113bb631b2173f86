from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.http import require_GET, require_http_methods

from huwic_base.accounts.access import SignedInRequest, admins_only, linguists_only
from huwic_base.errors import NotFound
from huwic_base.jobs.selectors import active_jobs
from huwic_base.web.deleting import delete_view
from huwic_base.web.forms import errors_on, form_for
from huwic_base.web.paging import page_of
from induction.core.vectors.limits import NEAREST_AMONG
from induction.core.vectors.settings import RANGES
from induction.vectors import services
from induction.vectors.forms import AddVectorsForm, TrainVectorsForm
from induction.vectors.models import Vectors
from induction.vectors.selectors import nearest_words


@linguists_only
@require_GET
def vectors_list(request: SignedInRequest) -> HttpResponse:
    context = {
        "all_vectors": page_of(request, Vectors.objects.all()),
        "jobs": active_jobs(request.user, "add-vectors", "train-vectors"),
    }
    return render(request, "vectors/list.html", context)


@admins_only
@require_http_methods(["GET", "POST"])
def vectors_create(request: SignedInRequest) -> HttpResponse:
    form = form_for(AddVectorsForm, request)
    if form.is_valid():
        given = form.cleaned_data
        with errors_on(form), form.received() as files:
            job = services.add_vectors(
                name=given["name"], files=files, encoding=given["encoding"], user=request.user
            )
            return redirect(job)
    return render(request, "vectors/create.html", {"form": form})


@admins_only
@require_http_methods(["GET", "POST"])
def vectors_train(request: SignedInRequest) -> HttpResponse:
    form = form_for(TrainVectorsForm, request, initial={"corpus": request.GET.get("corpus")})
    if form.is_valid():
        given = form.cleaned_data
        with errors_on(form), form.received() as text:
            job = services.train_vectors(
                name=given["name"],
                corpus=given["corpus"],
                text=text,
                encoding=given["encoding"],
                settings={name: given[name] for name in RANGES},
                user=request.user,
            )
            return redirect(job)
    return render(request, "vectors/train.html", {"form": form})


@linguists_only
@require_GET
def vectors_detail(request: SignedInRequest, name: str) -> HttpResponse:
    vectors, word = Vectors.objects.named(name), request.GET.get("word", "").strip()
    context: dict[str, Any] = {"vectors": vectors, "word": word, "among": NEAREST_AMONG}
    try:
        context["nearest"] = nearest_words(vectors, word) if word else []
    except NotFound as error:
        context["missing"] = error
    return render(request, "vectors/detail.html", context)


vectors_delete = delete_view(Vectors.objects.named, then="vectors-list")

urls = [
    path("vectors/", vectors_list, name="vectors-list"),
    path("new/vectors/", vectors_create, name="vectors-create"),
    path("new/training/", vectors_train, name="vectors-train"),
    path("vectors/<name>/", vectors_detail, name="vectors-detail"),
    path("vectors/<name>/delete/", vectors_delete, name="vectors-delete"),
]
