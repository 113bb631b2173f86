"""The adjudicator's queue, and the pages of one item."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import path
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from annotation.adjudication import selectors, services
from annotation.campaigns.forms import PurposeForm
from annotation.campaigns.models import Item
from annotation.campaigns.models.answers import MAX_NOTE_LENGTH
from annotation.campaigns.selectors.access import CampaignAccess, access_to, item_for
from annotation.campaigns.selectors.choices import label_names
from annotation.campaigns.services.items import set_purpose
from annotation.core.campaigns.resolution import Resolution
from annotation.core.campaigns.rights import Right
from huwic_base.accounts.access import SignedInRequest
from huwic_base.web.editing import one_save_at_a_time
from huwic_base.web.forms import errors_on, form_for
from huwic_base.web.paging import page_of

DISCUSS = "discuss"


class DecisionForm(forms.Form):
    choice = forms.CharField()
    note = forms.CharField(required=False, max_length=MAX_NOTE_LENGTH)
    decisions_seen = forms.IntegerField()


class CommentForm(forms.Form):
    text = forms.CharField(max_length=MAX_NOTE_LENGTH)


@require_GET
def queue(request: SignedInRequest, name: str) -> HttpResponse:
    access = access_to(request.user, name, Right.ADJUDICATE)
    waiting, show_decided = selectors.disputes(access), "decided" in request.GET
    items = selectors.decided_items(access) if show_decided else waiting
    context = {
        "access": access,
        "page": page_of(request, items.prefetch_related("usages", "comments"), size=25),
        "first": waiting.exclude(resolution=Resolution.DISCUSSED).first(),
        "show_decided": show_decided,
        "names": label_names(access.campaign),
    }
    return render(request, "adjudication/queue.html", context)


@never_cache
def decision(request: SignedInRequest, pk: int) -> HttpResponse:
    access, item = item_for(request.user, pk)
    selectors.check_may_decide(access, item)
    form = form_for(DecisionForm, request)
    if not form.is_bound:  # otherwise the form is refused, and keeps what was typed
        selectors.check_decidable(item)
    if form.is_valid():
        with errors_on(form):
            # The message links back to this item, since the next is on screen by then.
            decided = {"item": item, "outcome": _decide_or_ask(access, item, **form.cleaned_data)}
            messages.success(request, render_to_string("adjudication/_decided.html", decided))
            if following := selectors.dispute_after(access, item):
                return redirect("item-ruling", following.pk)
            messages.info(request, _what_is_left(access))
            return redirect("campaign-disputes", access.campaign.name)
    context = {
        **_item_context(access, item),
        "form": form,
        "choices": access.campaign.task.final_choices(access.campaign, item),
        "similar": selectors.similar_decisions(access, item),
        "left": selectors.disputes(access).count(),
        "following": selectors.dispute_after(access, item),
    }
    return render(request, "adjudication/decision.html", context)


def _what_is_left(access: CampaignAccess) -> str:
    """For when the queue has no next item. It passes over those under discussion."""
    if discussed := selectors.disputes(access).count():
        return ngettext(
            "{count} item under discussion still waits for a decision.",
            "{count} items under discussion still wait for a decision.",
            discussed,
        ).format(count=discussed)
    return _("That was the last item to decide.")


def _decide_or_ask(
    access: CampaignAccess, item: Item, *, choice: str, note: str, decisions_seen: int
) -> str:
    """Do what the adjudicator chose, and give the outcome in words."""
    if choice == DISCUSS:
        services.comment(access, item, text=note, decisions_seen=decisions_seen)
        return _("The annotators have been asked")
    services.decide(access, item, label=choice, note=note, decisions_seen=decisions_seen)
    return label_names(access.campaign).get(item.final_label, _("Dropped"))


def discussion(request: SignedInRequest, pk: int) -> HttpResponse:
    access, item = item_for(request.user, pk)
    selectors.check_may_discuss(access, item)
    form = form_for(CommentForm, request)
    if form.is_valid():
        with errors_on(form):
            services.comment(access, item, text=form.cleaned_data["text"])
            messages.success(request, _("Your comment was sent."))
            return redirect("item-discussion", pk)
    context = {**_item_context(access, item), "form": form}
    return render(request, "adjudication/discussion.html", context)


@one_save_at_a_time
def item_detail(request: SignedInRequest, pk: int) -> HttpResponse:
    access, item = item_for(request.user, pk)
    access.require(Right.PREPARE)
    form = form_for(PurposeForm, request, item=item)
    if form.is_valid():
        with errors_on(form):
            set_purpose(item, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect(item)
    return render(request, "adjudication/item.html", {**_item_context(access, item), "form": form})


def _item_context(access: CampaignAccess, item: Item) -> dict[str, Any]:
    answers = selectors.shown_answers(access, item)
    comments = [] if answers is None else list(item.comments.select_related("author__user"))
    decisions = list(item.decisions.select_related("author"))
    return {
        "access": access,
        "item": item,
        "names": label_names(access.campaign),
        "answers": answers,
        "comments": comments,
        "decisions": decisions,
        "stored_texts": [each.text for each in comments] + [each.note for each in decisions],
    }


urls = [
    path("campaigns/<name>/disputes/", queue, name="campaign-disputes"),
    path("items/<int:pk>/", item_detail, name="item-detail"),
    path("items/<int:pk>/ruling/", decision, name="item-ruling"),
    path("items/<int:pk>/discussion/", discussion, name="item-discussion"),
]
