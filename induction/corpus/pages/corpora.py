import re
from collections import Counter
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from huwic_base.accounts.access import SignedInRequest, admins_only, linguists_only
from huwic_base.accounts.models import User
from huwic_base.errors import BadInput, HuwicError, UnopenableFile
from huwic_base.jobs.models import AGAIN
from huwic_base.jobs.restarting import discard_unless_in_use, job_to_restart
from huwic_base.jobs.selectors import active_jobs
from huwic_base.uploads import ABANDONED_AFTER_SECONDS, Files, keep_for, received, received_earlier
from huwic_base.web.deleting import delete_view
from huwic_base.web.editing import one_save_at_a_time
from huwic_base.web.forms import errors_on, form_for
from huwic_base.web.paging import page_of
from induction.core.corpus.catalogue import CATALOGUE
from induction.core.corpus.options import FORMATS, TAGSETS, ReadingOptions
from induction.core.corpus.usages import Address
from induction.corpus import services
from induction.corpus.forms import AddCorpusForm, CreditEditForm, FilesForm
from induction.corpus.models import Corpus
from induction.corpus.selectors.concordance import Concordance, ConcordanceLine

LINES_PER_PAGE = 25
WORDS_SHOWN = 60
SOURCES_SHOWN = 12
REFUSED_UPLOAD_SECONDS = 15 * 60
"""How long an upload that could not be read outlives its page, which holds it every minute."""


def _offers_nerkor(user: User) -> bool:
    """Whether to offer the download: to an admin, unless it is added or being added."""
    is_here = Corpus.objects.filter(citation=CATALOGUE["nerkor"].citation).exists()
    return user.is_admin and not is_here and not active_jobs(user, "get-corpus")


@linguists_only
@require_GET
def corpus_list(request: SignedInRequest) -> HttpResponse:
    context = {
        "corpora": page_of(request, Corpus.objects.all()),
        "jobs": active_jobs(request.user, "add-corpus", "tag-corpus", "get-corpus"),
        "offers_nerkor": _offers_nerkor(request.user),
    }
    return render(request, "corpus/list.html", context)


@linguists_only
@require_GET
def corpus_detail(request: SignedInRequest, name: str) -> HttpResponse:
    corpus = Corpus.objects.named(name)
    index = corpus.index.joined()
    context: dict[str, Any] = {
        "corpus": corpus,
        "formats": ", ".join(FORMATS[key] for key in index.formats if key in FORMATS),
        "tagsets": ", ".join(TAGSETS[key] for key in index.tagsets if key in TAGSETS),
    }
    if adjective := request.GET.get("adjective", "").strip():
        found = Concordance(index, adjective, request.GET.get("noun", ""))
        page = page_of(request, found, size=LINES_PER_PAGE)
        context |= {
            "adjective": found.word,
            "noun": found.collocate,
            "freq": index.adjective_freq([found.word])[found.word],
            "nouns": index.pairs.commonest(found.word, WORDS_SHOWN).items(),
            "page": page,
            "lines": [ConcordanceLine(usage) for usage in page],
        }
    else:
        sources = Counter(index.sources())
        context |= {
            "adjectives": index.commonest_adjectives(WORDS_SHOWN).items(),
            "largest_sources": sources.most_common(SOURCES_SHOWN),
            "other_sources": max(len(sources) - SOURCES_SHOWN, 0),
        }
    return render(request, "corpus/detail.html", context)


@linguists_only
@require_GET
def corpus_context(request: SignedInRequest, name: str, number: int) -> HttpResponse:
    index, address = Corpus.objects.named(name).index, Address(request.GET.get("in", ""), number)
    context = {"sentence": index.sentence(address), "context": index.contexts([address])[0]}
    return render(request, "corpus/_context.html", context)


@admins_only
@require_http_methods(["GET", "POST"])
@one_save_at_a_time
def corpus_credit(request: SignedInRequest, name: str) -> HttpResponse:
    corpus = Corpus.objects.named(name)
    stored = {"licence": corpus.licence, "citation": corpus.citation}
    form = form_for(CreditEditForm, request, stored=stored)
    if form.is_valid():
        with errors_on(form):
            services.set_credit(corpus, **form.changes)
            return redirect(corpus)
    return render(request, "corpus/credit.html", {"corpus": corpus, "form": form})


@admins_only
@require_http_methods(["GET", "POST"])
def corpus_create(request: SignedInRequest) -> HttpResponse:
    form = form_for(FilesForm, request)
    if form.is_valid():
        chosen = form.cleaned_data["path"]
        with errors_on(form), received(request.FILES.getlist("file"), chosen) as files:
            services.require_files(files)
            query = {"upload": files.upload} if files.upload else {"path": chosen}
            return redirect(reverse("corpus-preview", query=query | _restart_query(request)))
    context = {"form": form, "offers_nerkor": _offers_nerkor(request.user)}
    return render(request, "corpus/create.html", context)


@admins_only
@require_http_methods(["GET", "POST"])
def corpus_preview(request: SignedInRequest) -> HttpResponse:
    """Keeps the upload when the form is refused, since uploading may have taken an hour."""
    upload, other_files = (
        request.GET.get("upload", ""),
        reverse("corpus-create", query=_restart_query(request)),
    )
    if "discard" in request.POST:
        discard_unless_in_use(upload)
        return redirect(other_files)
    if "hold" in request.POST:
        keep_for(upload, REFUSED_UPLOAD_SECONDS)
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    try:
        files = received_earlier(upload, request.GET.get("path", ""))
    except HuwicError as gone:
        if not job_to_restart(request):
            raise
        messages.warning(request, str(gone))
        return redirect(other_files)
    services.require_files(files)
    form = form_for(AddCorpusForm, request, initial={"name": _suggested_name(files)})
    previewed = _previewed(files, form.data)
    fault = previewed.get("fault")
    keep_for(upload, REFUSED_UPLOAD_SECONDS if fault else ABANDONED_AFTER_SECONDS)
    if request.headers.get("HX-Request"):
        return render(request, "corpus/_preview.html", previewed)
    if isinstance(fault, UnopenableFile):
        discard_unless_in_use(upload)
        messages.error(request, str(fault))
        return redirect(other_files)
    if form.is_valid() and not fault:
        given = form.cleaned_data
        with errors_on(form):
            job = services.add_corpus(
                name=given["name"],
                files=files,
                options=ReadingOptions.among(given),
                licence=given["licence"],
                citation=given["citation"],
                user=request.user,
            )
            return redirect(job)
    return render(request, "corpus/preview.html", {"form": form, **previewed})


def _restart_query(request: SignedInRequest) -> dict[str, str]:
    """Carries a job's form past the choice of other files."""
    return {AGAIN: request.GET[AGAIN]} if AGAIN in request.GET else {}


def _previewed(files: Files, given: Mapping[str, Any]) -> dict[str, Any]:
    try:
        options = ReadingOptions.among(given)
        preview = services.preview_corpus(files, options)
    except BadInput as error:
        return {"fault": error}
    tagsets = {**TAGSETS, "": _("Unknown tagset")}
    return {"preview": preview, "options": options, "formats": FORMATS, "tagsets": tagsets}


def _suggested_name(files: Files) -> str:
    stem = files.paths[0].name.partition(".")[0] if len(files.paths) == 1 else ""
    return "-".join(re.findall(r"[\w-]+", stem))[:40].strip("-")


@admins_only
@require_POST
def corpus_get(request: SignedInRequest, key: str) -> HttpResponse:
    return redirect(services.get_corpus(key=key, user=request.user))


corpus_delete = delete_view(Corpus.objects.named, then="corpus-list")

urls = [
    path("corpora/", corpus_list, name="corpus-list"),
    path("corpora/<name>/", corpus_detail, name="corpus-detail"),
    path("corpora/<name>/context/<int:number>/", corpus_context, name="corpus-context"),
    path("corpora/<name>/credit/", corpus_credit, name="corpus-credit"),
    path("corpora/<name>/delete/", corpus_delete, name="corpus-delete"),
    path("new/corpus/", corpus_create, name="corpus-create"),
    path("new/corpus/preview/", corpus_preview, name="corpus-preview"),
    path("new/corpus/download/<key>/", corpus_get, name="corpus-get"),
]
