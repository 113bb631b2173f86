"""A lexical sample's words, each word's senses, and each sense's usages."""

import io
from typing import Any

from django.contrib import messages
from django.db.models import Count
from django.http import FileResponse, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from annotation.adjudication.services import decide
from annotation.campaigns.models import Item
from annotation.campaigns.selectors.access import item_for
from annotation.campaigns.selectors.choices import label_names
from annotation.core.campaigns.rights import Right
from annotation.core.senses.origins import DrawnSample
from annotation.core.senses.sense_table import sense_sheet
from annotation.senses.forms import SenseForm, SenseTableForm, SplitForm
from annotation.senses.models import SampleSense
from annotation.senses.selectors import results
from annotation.senses.selectors.samples import sample_access, sense_for, word_for
from annotation.senses.selectors.sense_lists import key_of, sense_choices, words_without_senses
from annotation.senses.services import sense_lists as services
from annotation.senses.services.imports import senses_in_file
from huwic_base.accounts.access import SignedInRequest
from huwic_base.errors import BadInput
from huwic_base.files.sheets import write_xlsx
from huwic_base.jobs.selectors import active_jobs
from huwic_base.web.forms import errors_on, form_for
from huwic_base.web.paging import page_of

# Retagging changes the order, so a sense of the paper's size is read on one page.
USAGES_A_PAGE = 500


def words(request: SignedInRequest, name: str) -> HttpResponse:
    access = sample_access(request.user, name, Right.DEFINE if request.method == "POST" else None)
    campaign, form = access.campaign, form_for(SenseTableForm, request)
    if form.is_valid():
        with errors_on(form):
            counts = services.import_senses(campaign, senses_in_file(form.cleaned_data["file"]))
            message = _("Senses added: {added}. Updated: {updated}. Words left out: {other_words}.")
            messages.success(request, message.format(**counts))
            return redirect("sample-words", campaign.name)
    counted = campaign.words.annotate(usages=Count("sample_items")).order_by("pos", "lemma")
    context = {
        "access": access,
        "form": form,
        "words": counted.prefetch_related("senses"),
        "is_drawn": isinstance(campaign.origin, DrawnSample),
        "undefined": words_without_senses(campaign),
        "jobs": active_jobs(request.user, "add_words").filter(arguments__campaign=campaign.name),
    }
    return render(request, "senses/words.html", context)


@require_GET
def sense_table(request: SignedInRequest, name: str) -> FileResponse:
    campaign, out = sample_access(request.user, name).campaign, io.BytesIO()
    write_xlsx([sense_sheet(results.sense_lists_of(campaign))], out)
    out.seek(0)
    return FileResponse(out, as_attachment=True, filename=f"{campaign}-senses.xlsx")


def word_detail(request: SignedInRequest, pk: int) -> HttpResponse:
    access, word = word_for(request.user, pk, Right.DEFINE if request.method == "POST" else None)
    form = form_for(SenseForm, request)
    if form.is_valid():
        with errors_on(form):
            services.add_sense(word, **form.cleaned_data)
            return redirect(f"{word.get_absolute_url()}#id_name")
    senses = sorted(word.senses.select_related("merged_into"), key=lambda sense: sense.is_other)
    context: dict[str, Any] = {"access": access, "word": word, "form": form}
    shares = {}
    if access.has(Right.SEE_RESULTS):
        context["report"] = report = results.word_report(word)
        shares = {share.sense.id: share for share in report.distribution}
    context["rows"] = [(sense, key_of(sense), shares.get(sense.senseid)) for sense in senses]
    if access.has(Right.PREPARE):
        items = Item.objects.filter(sample_item__word=word).prefetch_related("usages")
        context["page"] = page_of(request, items, size=25)
    return render(request, "senses/word.html", context)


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
    decide(access, item, label=request.POST.get("label", ""))
    name = label_names(access.campaign).get(item.final_label)
    return render(request, "senses/_retagged.html", {"name": name})


def edit_sense(request: SignedInRequest, pk: int) -> HttpResponse:
    access, sense = sense_for(request.user, pk, Right.DEFINE)
    initial = {name: getattr(sense, name) for name in SenseForm.base_fields}
    form = form_for(SenseForm, request, initial=initial)
    if form.is_valid():
        with errors_on(form):
            services.edit_sense(sense, **form.cleaned_data)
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
    path("campaigns/<name>/words/", words, name="sample-words"),
    path("campaigns/<name>/senses.xlsx", sense_table, name="sample-senses"),
    path("words/<int:pk>/", word_detail, name="word-detail"),
    path(f"{_SENSE}/", sense_usages, name="word-sense"),
    path(f"{_SENSE}/edit/", edit_sense, name="word-sense-edit"),
    path(f"{_SENSE}/merge/", merge, name="word-sense-merge"),
    path(f"{_SENSE}/split/", split, name="word-sense-split"),
    path(f"{_SENSE}/state/", change_state, name="word-sense-state"),
    path("items/<int:pk>/retag/", retag, name="item-retag"),
]
