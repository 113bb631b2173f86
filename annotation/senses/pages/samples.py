"""Making lexical samples, and what comes of them."""

from collections.abc import Collection
from typing import Any

import msgspec
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, re_path
from django.views.decorators.http import require_GET

from annotation.core.campaigns.rights import Right
from annotation.core.senses import accuracies
from annotation.core.senses.plots import PLOTS
from annotation.releases.pages import release_list
from annotation.senses.forms import DrawForm, SensevalForm, WordsForm
from annotation.senses.models import POS_NAMES
from annotation.senses.selectors.frequencies import frequency_list
from annotation.senses.selectors.results import latest_evaluation, report_of, scores_of
from annotation.senses.selectors.samples import plan_of, sample_access
from annotation.senses.services.baselines import launch_baselines
from annotation.senses.services.drawing import launch_addition, launch_draw
from annotation.senses.services.imports import launch_upload
from huwic_base.accounts.access import SignedInRequest, linguists_only
from huwic_base.jobs.selectors import active_jobs, lacks_worker
from huwic_base.web.forms import errors_on, form_for
from huwic_base.web.images import svg_response
from induction.core.corpus.collocates import PARTS_OF_SPEECH
from induction.corpus.models import Corpus
from induction.corpus.selectors.indexes import relations_jobs
from induction.corpus.services import find_relations

WORDS_LISTED = 200


@linguists_only
def draw(request: SignedInRequest) -> HttpResponse:
    corpora = Corpus.objects.all()
    corpus, form = _corpus_asked_for(request, corpora), form_for(DrawForm, request)
    if corpus and form.is_valid():
        with errors_on(form):
            choices = form.choices(corpus.language)
            return redirect(launch_draw(corpus=corpus, user=request.user, **choices))
    context = {"form": form, "corpora": corpora, **_word_lists(request, form, corpus)}
    return render(request, "senses/draw.html", context)


def add_words(request: SignedInRequest, name: str) -> HttpResponse:
    access = sample_access(request.user, name, Right.DEFINE)
    campaign = access.campaign
    corpora = Corpus.objects.filter(language=campaign.language)
    corpus = _corpus_asked_for(request, corpora, usual=campaign.corpora.first())
    form = form_for(WordsForm, request, initial=msgspec.to_builtins(plan_of(campaign)))
    if corpus and form.is_valid():
        with errors_on(form):
            choices = form.choices(corpus.language)
            return redirect(launch_addition(campaign, corpus=corpus, user=request.user, **choices))
    lists = _word_lists(request, form, corpus, but={str(word) for word in campaign.words.all()})
    context = {"access": access, "form": form, "corpora": corpora, **lists}
    return render(request, "senses/add_words.html", context)


def _corpus_asked_for(
    request: SignedInRequest, corpora: QuerySet[Corpus], usual: Corpus | None = None
) -> Corpus | None:
    if "corpus" in request.GET:
        return Corpus.objects.named(request.GET["corpus"])
    return usual or corpora.first()


def _word_lists(
    request: SignedInRequest, form: WordsForm, corpus: Corpus | None, but: Collection[str] = ()
) -> dict[str, Any]:
    if corpus is None:
        return {}
    # Before the lists, or a job that ends between the two would leave neither it nor its verbs.
    verb_count, lists = relations_jobs(corpus, request.user).first(), []
    for pos in PARTS_OF_SPEECH:
        counts = frequency_list(corpus, pos, WORDS_LISTED)
        if counts is None and "count_verbs" in request.GET:
            verb_count = find_relations(corpus, request.user)
        offered = counts and {word: n for word, n in counts.items() if word not in but}
        lists.append((pos, POS_NAMES[pos], offered))
    counting = {"job": verb_count, "lacks_worker": verb_count and lacks_worker(verb_count)}
    return {"corpus": corpus, "lists": lists, "ticked": form.ticked(), "counting": counting}


@linguists_only
def import_senseval(request: SignedInRequest) -> HttpResponse:
    form = form_for(SensevalForm, request)
    if form.is_valid():
        with errors_on(form):
            return redirect(launch_upload(user=request.user, **form.cleaned_data))
    return render(request, "campaigns/import.html", {"form": form})


@require_GET
def report(request: SignedInRequest, name: str) -> HttpResponse:
    access = sample_access(request.user, name, Right.SEE_RESULTS)
    context = {
        "access": access,
        "report": report_of(access.campaign),
        "pos_names": POS_NAMES,
        "words": {word.lexeme: word for word in access.campaign.words.all()},
    }
    return render(request, "senses/report.html", context)


def baselines(request: SignedInRequest, name: str) -> HttpResponse:
    access = sample_access(request.user, name, Right.SEE_RESULTS)
    campaign = access.campaign
    if request.method == "POST":
        access.require(Right.RELEASE)
        return redirect(launch_baselines(campaign, user=request.user))
    evaluation = campaign.evaluations.first()
    context = {
        "access": access,
        "evaluation": evaluation,
        "summary": evaluation and accuracies.summary(scores_of(evaluation)),
        "jobs": active_jobs(request.user, "baselines").filter(arguments__campaign=campaign.name),
    }
    return render(request, "senses/baselines.html", context)


@require_GET
def baseline_plot(request: SignedInRequest, name: str, plot: str) -> HttpResponse:
    campaign = sample_access(request.user, name, Right.SEE_RESULTS).campaign
    svg = PLOTS[plot](scores_of(latest_evaluation(campaign)))
    return svg_response(request, svg, f"{campaign}-{plot}")


urls = [
    path("new/sample/", draw, name="sample-create"),
    path("new/senseval/", import_senseval, name="sample-import"),
    path("campaigns/<name>/words/add/", add_words, name="sample-words-add"),
    path("campaigns/<name>/report/", report, name="sample-report"),
    path("campaigns/<name>/baselines/", baselines, name="sample-baselines"),
    re_path(
        rf"^campaigns/(?P<name>[^/]+)/baselines/(?P<plot>{'|'.join(PLOTS)})\.svg$",
        baseline_plot,
        name="sample-baseline-plot",
    ),
    path("campaigns/<name>/senseval/", release_list, name="sample-releases"),
]
