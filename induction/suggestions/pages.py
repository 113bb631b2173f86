"""Choosing a model and words, seeing what would be sent, and sending it."""

import json
from uuid import UUID

from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from huwic_base import uploads
from huwic_base.accounts.access import SignedInRequest, linguists_only
from huwic_base.jobs.pages import redirect_to_result
from huwic_base.jobs.selectors import active_jobs
from huwic_base.web.forms import errors_on, form_for
from huwic_base.web.paging import page_of
from induction.core.suggestions.prompts import request_for
from induction.suggestions import selectors
from induction.suggestions.forms import RepliesForm, RoundForm
from induction.suggestions.services import launching
from induction.suggestions.word_lists import WordList

Kind = type[WordList]


@linguists_only
def start(request: SignedInRequest, kind: Kind, name: str) -> HttpResponse:
    word_list = kind.named(name, request.user)
    latest, word = selectors.latest_question(word_list), request.GET.get("word", "")
    form = form_for(RoundForm, request, initial={"model": latest and latest.model, "word": word})
    if form.is_valid():
        with errors_on(form):
            work = launching.launch_preparing(word_list, **form.cleaned_data, user=request.user)
            return redirect_to_result(request, work)
    if word:
        del form.fields["top"]
    context = {"word_list": word_list, "form": form, "word": word, "latest": latest}
    return render(request, "suggestions/start.html", context | {"server": selectors.model_server()})


@never_cache
@linguists_only
def round_detail(request: SignedInRequest, kind: Kind, name: str, round_id: UUID) -> HttpResponse:
    word_list = kind.named(name, request.user)
    form = form_for(RepliesForm, request)
    if form.is_valid():
        with errors_on(form), uploads.received([form.cleaned_data["file"]], "") as files:
            work = launching.launch_reading(word_list, files, user=request.user)
            return redirect_to_result(request, work)
    rows = selectors.in_round(word_list, round_id)
    figures = selectors.round_figures(rows)
    listed = rows.select_related("word").defer("content").order_by("-fault", "id")
    context = {
        "word_list": word_list,
        "round_id": round_id,
        "figures": figures,
        "failed": sum(figures["faults"].values()),
        "url_to_check": word_list.url_to_check(rows),
        "page": page_of(request, listed),
        "server": selectors.model_server(),
        "form": form,
        "jobs": active_jobs(request.user, "ask-model").filter(arguments__round=str(round_id)),
    }
    if first := rows.filter(selectors.UNANSWERED).first():
        instructions, data = request_for(first.question, first.model)["messages"]
        shown = json.dumps(json.loads(data["content"]), ensure_ascii=False, indent=2)
        context |= {"first": first, "instructions": instructions["content"], "data": shown}
    return render(request, "suggestions/round.html", context)


@require_POST
@linguists_only
def send(request: SignedInRequest, kind: Kind, name: str, round_id: UUID) -> HttpResponse:
    word_list = kind.named(name, request.user)
    return redirect(launching.launch_asking(word_list, round_id, user=request.user))


@require_GET
@linguists_only
def requests(
    request: SignedInRequest, kind: Kind, name: str, round_id: UUID
) -> StreamingHttpResponse:
    return selectors.batch_download(kind.named(name, request.user), round_id)


def urls_for(kind: Kind) -> list[URLPattern]:
    base, given = f"{kind.prefix}/<name>/suggestions/", {"kind": kind}
    one = f"{base}<uuid:round_id>/"
    return [
        path(base, start, given, name=f"{kind.kind}-suggest"),
        path(one, round_detail, given, name=f"{kind.kind}-round"),
        path(f"{one}send/", send, given, name=f"{kind.kind}-round-send"),
        path(f"{one}requests/", requests, given, name=f"{kind.kind}-round-requests"),
    ]
