"""An adjective's page, and the parts of it that its script loads separately."""

from http import HTTPStatus
from typing import Any, TypeVar
from urllib.parse import quote_plus

import msgspec
from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from huwic_base.accounts.access import SignedInRequest, linguists_only
from huwic_base.errors import BadInput, Refused
from huwic_base.web.images import svg_response
from induction.core.corpus.collocates import split_relation
from induction.core.corpus.languages import language_named
from induction.core.corpus.parts_of_speech import is_adjective
from induction.core.corpus.usages import Address
from induction.core.corpus.wording import worded
from induction.core.review import reasons
from induction.core.review.edits.parsing import parse_edit
from induction.core.review.entries import next_id
from induction.core.review.rules import rule_labels
from induction.core.review.values import Id
from induction.core.review.word_classes import word_class_labels
from induction.review.forms import QueueForm
from induction.review.models import UNSETTLED, Adjective, Inventory, Revision
from induction.review.selectors import concordance
from induction.review.selectors.adjectives import (
    adjective_in,
    compare_senses,
    drawing,
    page_of_senses,
)
from induction.review.selectors.cards import PALETTE, Board, hues, recorded_counter_examples
from induction.review.selectors.history import (
    history,
    last_undoable,
    undoing_versions,
    undone_versions,
)
from induction.review.selectors.queue import position_in_queue
from induction.review.selectors.suggestions import waiting_suggestion
from induction.review.services.adjectives import edit_adjective, undo
from induction.review.services.launching import launch_classes
from induction.suggestions.selectors import model_server

CROSS_COMBINATIONS_SHOWN = 24
STEPS_SHOWN = 30

_Parsed = TypeVar("_Parsed")


class PageQuery(msgspec.Struct):
    """Which page of senses to show, whether with all nouns, and the graph's cut-off."""

    page: Id = 1
    whole: bool = False
    cutoff: float | None = None


class EditRequest(msgspec.Struct):
    """An edit, or else the step to undo."""

    version: int
    edit: dict[str, Any] = {}
    undo: Id | None = None
    shown: frozenset[str] = frozenset()
    """The digests of the parts that the page has, which need not be sent again."""


class LinesQuery(msgspec.Struct):
    """Asks for the sentences of a sense, of a class, or else of a phrase."""

    sense: Id | None = None
    nouns: str = ""
    """Those of a class, one to a line."""
    word: str = msgspec.field(default="", name="member")
    noun: str = ""
    start: Id = 1


class ContextQuery(msgspec.Struct):
    """Asks for the text around a sentence."""

    corpus: str
    document: str
    number: Id
    phrase: str = ""


def _query(request: SignedInRequest, kind: type[_Parsed]) -> _Parsed:
    try:
        return msgspec.convert(request.GET.dict(), kind, strict=False)
    except msgspec.ValidationError as error:
        raise BadInput(_("This address cannot be read: {cause}.").format(cause=error)) from None


def _review_context(request: SignedInRequest, adjective: Adjective) -> dict[str, Any]:
    view, entry = _query(request, PageQuery), adjective.entry
    comparison = compare_senses(adjective, page=view.page, whole=view.whole)
    # Open senses can share a noun, and then have the same phrase against them.
    phrases = {(c.near_synonym, c.noun): c for c in comparison.assessment.cross_combinations}
    combinations = list(phrases.values())
    steps = list(history(adjective))
    return {
        "adjective": adjective,
        "inventory": adjective.inventory,
        "entry": entry,
        "comparison": comparison,
        "whole": view.whole,
        "page": page_of_senses(entry, view.page),
        "board": Board(entry, adjective.current_appraisal, comparison, whole=view.whole),
        "classes_job": comparison.awaits_classes
        and launch_classes(adjective.inventory, user=request.user),
        "suggestion": waiting_suggestion(adjective),
        "has_model": model_server() is not None,
        "new_sense": next_id(entry.senses),
        "rule_labels": rule_labels(adjective.inventory.pos),
        "shows_evidence": adjective.has_cliques
        and any(len(sense.words) > 1 for sense in entry.senses),
        "retired": [sense for sense in entry.senses if not sense.is_live],
        "hues": hues(entry),
        "cross_combinations": combinations[: None if view.whole else CROSS_COMBINATIONS_SHOWN],
        "cross_combination_count": len(combinations),
        "has_clique_of_two": adjective.has_cliques
        and any(len(s.words) == 2 for s in comparison.senses),
        "is_settled": adjective.state not in UNSETTLED,
        "recorded": recorded_counter_examples(entry),
        "class_labels": word_class_labels(adjective.inventory.pos),
        "steps": steps[: None if view.whole else STEPS_SHOWN],
        "undone": undone_versions(steps),
        "undoing": undoing_versions(steps),
        "marks": [[*mark.id, mark.good] for mark in entry.marks],
        "undoable": last_undoable(steps, request.user),
    }


@never_cache  # The back button must not show senses as they were before an edit.
@linguists_only
def detail(request: SignedInRequest, name: str, pk: int) -> HttpResponse:
    adjective = adjective_in(name, pk)
    form = QueueForm(request.GET, adjective.inventory.pos)
    context = _review_context(request, adjective) | {
        "position": position_in_queue(adjective, form.wanted),
        "filters": form.query,
        "is_newcomer": not Revision.objects.filter(author=request.user).exists(),
        "reasons": reasons.offered(adjective.inventory.pos),
    }
    return render(request, "review/adjective.html", context)


@require_POST
@linguists_only
def edit(request: SignedInRequest, name: str, pk: int) -> HttpResponse:
    """Applies an edit or undo. Gives the page's changing parts, also after a refusal."""
    adjective, user = adjective_in(name, pk), request.user
    try:
        command = msgspec.json.decode(request.body, type=EditRequest)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise BadInput(_("This edit cannot be read: {cause}.").format(cause=error)) from None
    status, notice, was_stale = HTTPStatus.OK, "", adjective.version > command.version
    try:
        if command.undo:
            adjective = undo(adjective=adjective, version=command.undo, user=user)
        else:
            adjective = edit_adjective(
                adjective=adjective,
                edit=parse_edit(command.edit),
                user=user,
                seen_version=command.version,
            )
        if was_stale or adjective.version > command.version + 1:
            notice = worded(
                "Saved. Others have edited this adjective too; see its history.",
                adjective.inventory.pos,
            )
    except Refused as error:
        adjective, status, notice = adjective_in(name, pk), HTTPStatus.CONFLICT, str(error)
    context = _review_context(request, adjective) | {"notice": notice, "shown": command.shown}
    return render(request, "review/_edited.html", context, status=status)


@linguists_only
def lines(request: SignedInRequest, name: str, pk: int) -> HttpResponse:
    adjective, wanted = adjective_in(name, pk), _query(request, LinesQuery)
    context: dict[str, Any] = {"adjective": adjective, "wanted": wanted}
    if wanted.sense or wanted.nouns:
        sense = adjective.entry.sense(wanted.sense) if wanted.sense else None
        nouns = sense.nouns if sense else wanted.nouns.splitlines()
        context |= {"nouns": nouns, "lines": concordance.lines_of_nouns(adjective, nouns)}
    else:
        word = wanted.word or adjective.lemma
        found, total = concordance.lines_of_phrase(adjective, word, wanted.noun, wanted.start - 1)
        following = wanted.start + len(found)
        context |= {
            "word": word,
            "web_query": quote_plus(_web_query(adjective.inventory, word, wanted.noun)),
            "lines": found,
            "total": total,
            "following": following if found and following <= total else None,
            "crosses": any(adjective.entry.contradicted_by(word, wanted.noun)),
        }
    template = "review/_lines.html" if wanted.start > 1 else "review/_concordance.html"
    return render(request, template, context)


def _web_query(inventory: Inventory, word: str, collocate: str) -> str:
    """An adjective's phrase is sought as it stands. Other collocates are inflected and apart."""
    if not is_adjective(inventory.pos):
        return f"{word} {split_relation(collocate)[1]}"
    is_noun_first = language_named(inventory.language).noun_offset < 0
    return f'"{collocate} {word}"' if is_noun_first else f'"{word} {collocate}"'


@linguists_only
def context_of_line(request: SignedInRequest, name: str, pk: int) -> HttpResponse:
    wanted = _query(request, ContextQuery)
    address = Address(wanted.document, wanted.number)
    text, around = concordance.wider_context(adjective_in(name, pk), wanted.corpus, address)
    left, phrase, right = text.partition(wanted.phrase or text)
    context = {"left": left, "phrase": phrase, "right": right, "around": around}
    return render(request, "review/_context.html", context)


@linguists_only
def graph(request: SignedInRequest, name: str, pk: int) -> HttpResponse:
    adjective, view = adjective_in(name, pk), _query(request, PageQuery)
    context = {
        "adjective": adjective,
        "drawing": drawing(adjective, page=view.page, cutoff=view.cutoff),
        "colours": {sense: PALETTE[hue] for sense, hue in hues(adjective.entry).items()},
        "view": view,
    }
    if "download" in request.GET:
        svg = render_to_string("review/_graph_svg.html", context)
        return svg_response(request, svg.strip().encode(), adjective.lemma)
    return render(request, "review/_graph.html", context)


_ADJECTIVE = "inventories/<name>/adjectives/<int:pk>/"
urls = [
    path(_ADJECTIVE, detail, name="adjective-detail"),
    path(f"{_ADJECTIVE}edit/", edit, name="adjective-edit"),
    path(f"{_ADJECTIVE}lines/", lines, name="adjective-lines"),
    path(f"{_ADJECTIVE}context/", context_of_line, name="adjective-context"),
    path(f"{_ADJECTIVE}graph/", graph, name="adjective-graph"),
]
