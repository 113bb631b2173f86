"""A lexical sample's list of words, and the table of their senses."""

import io

import msgspec
from django.contrib import messages
from django.core import signing
from django.db.models import Count
from django.http import FileResponse, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from annotation.campaigns.selectors.access import CampaignAccess
from annotation.core.campaigns.rights import Right
from annotation.core.senses.origins import DrawnSample
from annotation.core.senses.sample import Lexeme, ListedSense
from annotation.core.senses.sense_table import SenseLists, left_out_warning, sense_sheet
from annotation.senses.forms import SenseTableForm
from annotation.senses.selectors.plain_words import sense_lists_of
from annotation.senses.selectors.samples import sample_access
from annotation.senses.selectors.sense_lists import words_without_senses
from annotation.senses.services.imports import senses_in_file
from annotation.senses.services.sense_tables import Rename, import_senses, renames_by
from huwic_base.accounts.access import SignedInRequest
from huwic_base.errors import BadInput
from huwic_base.files.xlsx import write_xlsx
from huwic_base.jobs.selectors import active_jobs
from huwic_base.web.forms import errors_on, form_for

# A table that was read, and the renames that were shown. The page carries them to the next request.
_Shown = tuple[list[tuple[Lexeme, list[ListedSense]]], list[Rename]]


def words(request: SignedInRequest, name: str) -> HttpResponse:
    access = sample_access(request.user, name, Right.DEFINE if request.method == "POST" else None)
    campaign, form = access.campaign, form_for(SenseTableForm, request)
    if form.is_valid():
        with errors_on(form):
            lists = senses_in_file(form.cleaned_data["file"], campaign.language)
            return _import(request, access, lists, agreed=[])
    counted = campaign.words.annotate(usages=Count("sample_items")).order_by("pos", "lemma")
    context = {
        "access": access,
        "form": form,
        "words": counted.prefetch_related("senses", "proposals"),
        "is_drawn": isinstance(campaign.origin, DrawnSample),
        "undefined": words_without_senses(campaign),
        "jobs": active_jobs(request.user, "add_words").filter(arguments__campaign=campaign.name),
    }
    return render(request, "senses/words.html", context)


@require_GET
def sense_table(request: SignedInRequest, name: str) -> FileResponse:
    campaign, out = sample_access(request.user, name).campaign, io.BytesIO()
    write_xlsx([sense_sheet(sense_lists_of(campaign))], out)
    out.seek(0)
    return FileResponse(out, as_attachment=True, filename=f"{campaign}-senses.xlsx")


@require_POST
def settle_renames(request: SignedInRequest, name: str) -> HttpResponse:
    access = sample_access(request.user, name, Right.DEFINE)
    try:
        stored = signing.loads(request.POST.get("table", ""), salt=__name__)
    except signing.BadSignature:
        raise BadInput(_("Import the table again.")) from None
    rows, shown = msgspec.convert(stored, _Shown)
    lists = dict(rows)
    if "rename" in request.POST:
        return _import(request, access, lists, agreed=shown)
    for word in access.campaign.words.all():
        new = {each.new for each in shown if each.word == word.name}
        for place, sense in enumerate(senses := lists.get(word.lexeme, [])):
            if sense.name in new:
                senses[place] = msgspec.structs.replace(sense, id="")
    return _import(request, access, lists, agreed=[])


def _import(
    request: SignedInRequest, access: CampaignAccess, lists: SenseLists, agreed: list[Rename]
) -> HttpResponse:
    """Import the table or, if it would rename what has not been agreed to, ask first."""
    renames = renames_by(access.campaign, lists)
    if set(renames) - set(agreed):
        shown = msgspec.to_builtins((list(lists.items()), renames))
        table = signing.dumps(shown, salt=__name__, compress=True)
        context = {"access": access, "renames": renames, "table": table}
        return render(request, "senses/renames.html", context)
    counts = import_senses(access.campaign, lists, rename=bool(renames))
    message = _("Senses added: {added}. Updated: {updated}. Words left out: {other_words}.")
    messages.success(request, message.format(**counts))
    if counts["words_left_out"]:
        messages.warning(request, left_out_warning(counts["words_left_out"]))
    if counts["not_offered"]:
        message = _(
            "Senses of the table that stay retired or merged until restored: {not_offered}."
        )
        messages.warning(request, message.format(**counts))
    return redirect("sample-words", access.campaign.name)


urls = [
    path("campaigns/<name>/words/", words, name="sample-words"),
    path("campaigns/<name>/words/renames/", settle_renames, name="sample-renames"),
    path("campaigns/<name>/senses.xlsx", sense_table, name="sample-senses"),
]
