"""A word's senses, and each sense's usages."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from annotation.adjudication.services import decide
from annotation.campaigns.selectors.access import CampaignAccess, item_for
from annotation.campaigns.selectors.choices import label_names
from annotation.core.campaigns.rights import Right
from annotation.senses.forms import RetagForm, SenseEditForm, SenseForm, SplitForm
from annotation.senses.models import SampleSense, SampleWord
from annotation.senses.selectors import results
from annotation.senses.selectors.samples import proposal_for, sense_for, word_for
from annotation.senses.selectors.sense_lists import items_of, key_of, sense_choices
from annotation.senses.services import proposals, undoing
from annotation.senses.services import sense_lists as services
from annotation.senses.services.retagging import answer_second_look
from huwic_base.accounts.access import SignedInRequest
from huwic_base.errors import BadInput
from huwic_base.web.editing import one_save_at_a_time
from huwic_base.web.forms import errors_on, form_for
from huwic_base.web.paging import page_of

# Retagging changes the order, so a sense of the paper's size is read on one page.
USAGES_A_PAGE = 500
_SETTLED = "settled_proposals"
"""The session's key for those that can be undone, all of one word and the latest last."""


def word_detail(request: SignedInRequest, pk: int) -> HttpResponse:
    access, word = word_for(request.user, pk, Right.DEFINE if request.method == "POST" else None)
    form = form_for(SenseForm, request)
    if form.is_valid():
        with errors_on(form):
            services.add_sense(word, **form.cleaned_data)
            return redirect(f"{word.get_absolute_url()}#id_name")
    return _word_page(request, access, word, form)


def edit_proposal(request: SignedInRequest, pk: int) -> HttpResponse:
    """The word's page, with the proposal in the form for a new sense."""
    access, proposal = proposal_for(request.user, pk)
    form = form_for(SenseForm, request, initial=proposal.as_sense())
    if form.is_valid():
        with errors_on(form):
            proposals.take(proposal, **form.cleaned_data)
            return redirect(proposal.word)
    return _word_page(request, access, proposal.word, form)


@require_POST
def settle_proposal(request: SignedInRequest, pk: int) -> HttpResponse:
    _access, proposal = proposal_for(request.user, pk)
    if settled := undoing.settle(proposal, is_taken="discard" not in request.POST):
        request.session[_SETTLED] = [*_settled_of(request, proposal.word), settled]
    return redirect(proposal.word)


@require_POST
def undo_proposal(request: SignedInRequest, pk: int) -> HttpResponse:
    """The request names the proposal, so repeating it undoes no further one."""
    _access, word = word_for(request.user, pk, Right.DEFINE)
    earlier = _settled_of(request, word)
    if earlier and str((latest := earlier.pop())["proposal"]["id"]) == request.POST.get("proposal"):
        request.session[_SETTLED] = earlier
        undoing.undo(word, latest)
    return redirect(word)


def _settled_of(request: SignedInRequest, word: SampleWord) -> list[undoing.SettledProposal]:
    settled = request.session.get(_SETTLED, ())
    return [each for each in settled if each["proposal"]["word_id"] == word.pk]


def _word_page(
    request: SignedInRequest, access: CampaignAccess, word: SampleWord, form: SenseForm
) -> HttpResponse:
    senses = sorted(word.senses.select_related("merged_into"), key=lambda sense: sense.is_other)
    context: dict[str, Any] = {"access": access, "word": word, "form": form}
    shares, waiting = {}, Counter[str]()
    if access.has(Right.SEE_RESULTS):
        context["report"] = report = results.word_report(word)
        shares = {share.sense.id: share for share in report.distribution}
        waiting = report.awaiting_retagging
        context["waiting"] = waiting.total()
    context["rows"] = [
        (sense, key_of(sense), shares.get(sense.senseid), waiting[sense.senseid])
        for sense in senses
    ]
    if access.has(Right.DEFINE):
        context["proposals"] = word.proposals.all()
        context["undoable"] = next(reversed(_settled_of(request, word)), None)
    if access.has(Right.PREPARE):
        items = items_of(word).select_related("sample_item").prefetch_related("usages")
        context["page"] = page_of(request, items, size=25)
    return render(request, "senses/word.html", context)


@require_POST
def second_look(request: SignedInRequest, pk: int) -> HttpResponse:
    _access, word = word_for(request.user, pk, Right.DEFINE)
    answer_second_look(word, wanted="wanted" in request.POST)
    if "wanted" in request.POST:
        messages.success(request, _("The usages tagged “Other” now wait for an adjudicator."))
    return redirect(word)


@require_GET
def sense_usages(request: SignedInRequest, pk: int) -> HttpResponse:
    access, sense = sense_for(request.user, pk, Right.SEE_RESULTS)
    context = {
        "access": access,
        "sense": sense,
        "page": page_of(request, results.usages_by_fit(access, sense), size=USAGES_A_PAGE),
        "choices": sense_choices(each for each in sense.word.senses.all() if each.is_offered),
    }
    return render(request, "senses/usages.html", context)


@require_POST
def retag(request: SignedInRequest, pk: int) -> HttpResponse:
    access, item = item_for(request.user, pk)
    form = RetagForm(request.POST)
    if not form.is_valid():
        raise BadInput(_("Choose a sense."))
    decide(access, item, **form.cleaned_data)
    name = label_names(access.campaign).get(item.final_label)
    return render(
        request, "senses/_retagged.html", {"name": name, "decisions": item.decisions.count()}
    )


@one_save_at_a_time
def edit_sense(request: SignedInRequest, pk: int) -> HttpResponse:
    access, sense = sense_for(request.user, pk, Right.DEFINE)
    stored = {name: getattr(sense, name) for name in SenseForm.base_fields}
    form = form_for(SenseEditForm, request, stored=stored)
    if form.is_valid():
        with errors_on(form):
            services.edit_sense(sense, **form.changes)
            return redirect(sense.word)
    context = {"access": access, "sense": sense, "form": form, "targets": _targets(sense)}
    return render(request, "senses/sense.html", context)


def merge(request: SignedInRequest, pk: int) -> HttpResponse:
    access, sense = sense_for(request.user, pk, Right.DEFINE)
    target = _targets(sense).get(request.GET.get("target", ""))
    if target is None:
        raise BadInput(_("Choose another sense of this word that is in use."))
    if request.method == "POST":
        services.merge(sense, target)
        return redirect(sense.word)
    context = {"access": access, "sense": sense, "target": target}
    preview = access.has(Right.SEE_RESULTS) and results.merge_preview(sense, target)
    return render(request, "senses/merge.html", {**context, "preview": preview})


def split(request: SignedInRequest, pk: int) -> HttpResponse:
    access, sense = sense_for(request.user, pk, Right.DEFINE)
    form = form_for(SplitForm, request)
    if form.is_valid():
        with errors_on(form):
            services.split(sense, **form.cleaned_data)
            return redirect(sense if access.has(Right.SEE_RESULTS) else sense.word)
    return render(request, "senses/split.html", {"access": access, "sense": sense, "form": form})


@require_POST
def change_state(request: SignedInRequest, pk: int) -> HttpResponse:
    _access, sense = sense_for(request.user, pk, Right.DEFINE)
    (services.restore if "restore" in request.POST else services.retire)(sense)
    return redirect(sense.word)


def _targets(sense: SampleSense) -> dict[str, SampleSense]:
    others = sorted(sense.word.senses.exclude(pk=sense.pk), key=lambda other: other.is_other)
    return {str(other.pk): other for other in others if other.is_offered}


_SENSE = "words/senses/<int:pk>"

urls = [
    path("words/<int:pk>/", word_detail, name="word-detail"),
    path("words/proposals/<int:pk>/", settle_proposal, name="word-proposal"),
    path("words/proposals/<int:pk>/edit/", edit_proposal, name="word-proposal-edit"),
    path("words/<int:pk>/undo/", undo_proposal, name="word-proposal-undo"),
    path("words/<int:pk>/second-look/", second_look, name="word-second-look"),
    path(f"{_SENSE}/", sense_usages, name="word-sense"),
    path(f"{_SENSE}/edit/", edit_sense, name="word-sense-edit"),
    path(f"{_SENSE}/merge/", merge, name="word-sense-merge"),
    path(f"{_SENSE}/split/", split, name="word-sense-split"),
    path(f"{_SENSE}/state/", change_state, name="word-sense-state"),
    path("items/<int:pk>/retag/", retag, name="item-retag"),
]
