"""Adding a corpus: choose the files, then see how they are read and start the import."""

import re
from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_POST

from huwic_base.accounts.access import SignedInRequest, admins_only
from huwic_base.errors import BadInput
from huwic_base.uploads import Files, received, received_earlier
from huwic_base.web.forms import errors_on, form_for
from induction.core.corpus.options import FORMATS, TAGSETS, ReadingOptions
from induction.corpus import services
from induction.corpus.forms import import_folder_field, language_field
from induction.corpus.pages.corpora import CreditForm, offers_nerkor

AUTOMATIC = ("", _("Automatic"))


class ManyFilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesForm(forms.Form):
    file = forms.Field(
        label=_("Files"),
        required=False,
        widget=ManyFilesInput,
        help_text=_(
            "CoNLL-U, CoNLL-U Plus, emtsv, form/lemma/TAG lines, vertical or TEI. "
            "They may be compressed. Put folders, or thousands of files, in a zip."
        ),
    )
    path = import_folder_field()


class ReadingForm(forms.Form):
    language = language_field(_("Language"))
    format = forms.ChoiceField(
        label=_("Format"), required=False, choices=[AUTOMATIC, *FORMATS.items()]
    )
    tagset = forms.ChoiceField(
        label=_("Tagset"), required=False, choices=[AUTOMATIC, *TAGSETS.items()]
    )
    encoding = forms.CharField(
        label=_("Encoding"),
        required=False,
        widget=forms.TextInput({"placeholder": "utf-8", "list": "encodings"}),
    )
    columns = forms.CharField(
        label=_("Columns"),
        required=False,
        widget=forms.TextInput({"placeholder": "form, lemma, tag"}),
        help_text=_("For a vertical file, in order. Write - for one to pass over."),
    )


class AddCorpusForm(ReadingForm, CreditForm):
    name = forms.CharField(label=_("Name"))


@admins_only
@require_http_methods(["GET", "POST"])
def corpus_create(request: SignedInRequest) -> HttpResponse:
    form = form_for(FilesForm, request)
    if form.is_valid():
        chosen = form.cleaned_data["path"]
        with errors_on(form), received(request.FILES.getlist("file"), chosen) as files:
            services.require_files(files)
            query = {"upload": files.upload} if files.upload else {"path": chosen}
            return redirect(reverse("corpus-preview", query=query))
    context = {"form": form, "offers_nerkor": offers_nerkor(request.user)}
    return render(request, "corpus/create.html", context)


@admins_only
@require_http_methods(["GET", "POST"])
def corpus_preview(request: SignedInRequest) -> HttpResponse:
    """Keeps the upload when the form is refused, since uploading may have taken an hour."""
    files = received_earlier(request.GET.get("upload", ""), request.GET.get("path", ""))
    services.require_files(files)
    previewed = _previewed(files, request.POST)
    if request.headers.get("HX-Request"):
        return render(request, "corpus/_preview.html", previewed)
    form = form_for(AddCorpusForm, request, initial={"name": _suggested_name(files)})
    if form.is_valid() and "fault" not in previewed:
        given = form.cleaned_data
        with errors_on(form):
            job = services.add_corpus(
                name=given["name"],
                files=files,
                options=_options(given),
                licence=given["licence"],
                citation=given["citation"],
                user=request.user,
            )
            return redirect(job)
    return render(request, "corpus/preview.html", {"form": form, **previewed})


def _options(given: Mapping[str, Any]) -> ReadingOptions:
    return ReadingOptions(
        **{name: given[name] for name in ReadingForm.base_fields if name in given}
    )


def _previewed(files: Files, given: Mapping[str, Any]) -> dict[str, Any]:
    try:
        options = _options(given)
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


urls = [
    path("new/corpus/", corpus_create, name="corpus-create"),
    path("new/corpus/preview/", corpus_preview, name="corpus-preview"),
    path("new/corpus/download/<key>/", corpus_get, name="corpus-get"),
]
