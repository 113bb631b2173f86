"""A word's sketch, and the concordances that it opens."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_GET
from django_htmx.http import HttpResponseClientRefresh

from huwic_base.accounts.access import SignedInRequest, linguists_only
from huwic_base.jobs.models import Job, JobState
from huwic_base.jobs.selectors import lacks_worker
from huwic_base.web.paging import page_of
from induction.core.corpus.collocates import ADJECTIVE, NOUN, VERB, Collocate
from induction.corpus.models import Corpus
from induction.corpus.selectors.concordance import Concordance, KeywordLine
from induction.corpus.selectors.indexes import relations_jobs
from induction.corpus.selectors.sketches import WordSearch, search_word
from induction.corpus.services import find_relations

LINES_PER_PAGE = 25
SOURCES_OFFERED = 100
POS_NAMES = {ADJECTIVE: _("adjective"), NOUN: _("noun"), VERB: _("verb")}


def _look_up(request: SignedInRequest, name: str) -> tuple[WordSearch, dict[str, Any]]:
    """Starts finding the relations if they are missing, unless what was asked for is stored."""
    corpus, typed = Corpus.objects.named(name), request.GET.get("lemma", "").strip()
    pos = request.GET.get("pos", "")
    found = search_word(corpus, typed, pos)
    context = {"corpus": corpus, "typed": typed, "found": found, "pos_names": POS_NAMES}
    if typed and not found.is_complete and pos not in found.indexes:
        context |= _state_of(find_relations(corpus, request.user))
    return found, context


def _state_of(job: Job) -> dict[str, Any]:
    return {"job": job, "lacks_worker": lacks_worker(job)}


@linguists_only
@require_GET
def corpus_sketch(request: SignedInRequest, name: str) -> HttpResponse:
    found, context = _look_up(request, name)
    chosen, by_count = request.GET.get("relation", ""), request.GET.get("order") == "count"
    relations = found.sketch(chosen, by_count=by_count)
    context |= {
        "chosen": chosen,
        "by_count": by_count,
        "listed": [relation for relation in relations if relation.rows],
        "others": [relation for relation in relations if not relation.rows],
    }
    return render(request, "corpus/sketch.html", context)


@linguists_only
@require_GET
def corpus_concordance(request: SignedInRequest, name: str) -> HttpResponse:
    found, context = _look_up(request, name)
    if word := found.word:
        wanted = {key: request.GET.get(key, "") for key in ("collocate", "source", "sort")}
        concordance = Concordance(found.indexes[word.pos], word.lemma, **wanted)
        page, sources = page_of(request, concordance, size=LINES_PER_PAGE), {}
        if wanted["source"]:
            sources[wanted["source"]] = concordance.total
        context |= wanted | {
            "collocate": concordance.collocate and Collocate.parse(concordance.collocate),
            "total": concordance.total,
            "sources": sorted((concordance.sources(SOURCES_OFFERED) | sources).items()),
            "sources_offered": SOURCES_OFFERED,
            "page": page,
            "lines": [KeywordLine(usage) for usage in page],
        }
    return render(request, "corpus/concordance.html", context)


@linguists_only
@require_GET
def corpus_relations(request: SignedInRequest, name: str) -> HttpResponse:
    """What a waiting page polls. It starts nothing, so a cancelled job stays cancelled."""
    corpus = Corpus.objects.named(name)
    job = relations_jobs(corpus, request.user).first()
    if job is None or job.state == JobState.DONE:
        return HttpResponseClientRefresh()
    return render(request, "corpus/_finding.html", {"corpus": corpus, **_state_of(job)})


urls = [
    path("corpora/<name>/sketch/", corpus_sketch, name="corpus-sketch"),
    path("corpora/<name>/concordance/", corpus_concordance, name="corpus-concordance"),
    path("corpora/<name>/relations/", corpus_relations, name="corpus-relations"),
]
