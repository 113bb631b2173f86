from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_GET, require_http_methods

from huwic_base.accounts.access import SignedInRequest, admins_only, linguists_only
from huwic_base.accounts.models import User
from huwic_base.jobs.selectors import active_jobs
from huwic_base.web.deleting import delete_view
from huwic_base.web.forms import errors_on, form_for
from huwic_base.web.paging import page_of
from induction.core.corpus.catalogue import CATALOGUE
from induction.core.corpus.usages import Address
from induction.corpus import selectors, services
from induction.corpus.models import Corpus

LINES_PER_PAGE = 25


class CreditForm(forms.Form):
    licence = forms.CharField(label=_("Licence"), required=False)
    citation = forms.CharField(
        label=_("Citation"),
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text=_("Releases with sentences from this corpus repeat its licence and citation."),
    )


def offers_nerkor(user: User) -> bool:
    """Whether to offer the download: to an admin, unless it is added or being added."""
    is_here = Corpus.objects.filter(citation=CATALOGUE["nerkor"].citation).exists()
    return user.is_admin and not is_here and not active_jobs(user, "get-corpus")


@linguists_only
@require_GET
def corpus_list(request: SignedInRequest) -> HttpResponse:
    context = {
        "corpora": page_of(request, Corpus.objects.all()),
        "jobs": active_jobs(request.user, "add-corpus", "get-corpus"),
        "offers_nerkor": offers_nerkor(request.user),
    }
    return render(request, "corpus/list.html", context)


@linguists_only
@require_GET
def corpus_detail(request: SignedInRequest, name: str) -> HttpResponse:
    corpus = Corpus.objects.named(name)
    context: dict[str, Any] = {
        "corpus": corpus,
        "formats": selectors.format_names(corpus.index.formats),
        "tagsets": selectors.tagset_names(corpus.index.tagsets),
    }
    if adjective := request.GET.get("adjective", "").strip():
        found = selectors.concordance(corpus, adjective, request.GET.get("noun", ""))
        page = page_of(request, found, size=LINES_PER_PAGE)
        context |= {
            "adjective": found.adjective,
            "noun": found.noun,
            "freq": found.adjective_freq(),
            "nouns": found.commonest_nouns(),
            "page": page,
            "lines": [selectors.ConcordanceLine(usage) for usage in page],
        }
    else:
        context["overview"] = selectors.overview(corpus)
    return render(request, "corpus/detail.html", context)


@linguists_only
@require_GET
def corpus_context(request: SignedInRequest, name: str, number: int) -> HttpResponse:
    index, address = Corpus.objects.named(name).index, Address(request.GET.get("in", ""), number)
    context = {"sentence": index.sentence(address), "context": index.contexts([address])[0]}
    return render(request, "corpus/_context.html", context)


@admins_only
@require_http_methods(["GET", "POST"])
def corpus_credit(request: SignedInRequest, name: str) -> HttpResponse:
    corpus = Corpus.objects.named(name)
    initial = {"licence": corpus.licence, "citation": corpus.citation}
    form = form_for(CreditForm, request, initial=initial)
    if form.is_valid():
        with errors_on(form):
            services.set_credit(corpus, **form.cleaned_data)
            return redirect(corpus)
    return render(request, "corpus/credit.html", {"corpus": corpus, "form": form})


corpus_delete = delete_view(Corpus.objects.named, then="corpus-list")

urls = [
    path("corpora/", corpus_list, name="corpus-list"),
    path("corpora/<name>/", corpus_detail, name="corpus-detail"),
    path("corpora/<name>/context/<int:number>/", corpus_context, name="corpus-context"),
    path("corpora/<name>/credit/", corpus_credit, name="corpus-credit"),
    path("corpora/<name>/delete/", corpus_delete, name="corpus-delete"),
]
