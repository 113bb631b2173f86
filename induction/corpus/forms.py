"""The forms of corpora, and the fields that other features' forms share with them."""

from django import forms
from django.conf import settings
from django.utils.functional import lazy
from django.utils.translation import get_language_info, gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from huwic_base.uploads import importable_names
from huwic_base.web.editing import EditForm
from induction.core.corpus.languages import LANGUAGES
from induction.core.corpus.options import FORMATS, TAGSETS
from induction.core.corpus.plain_text.pipelines import installed_pipelines

AUTOMATIC = ("", _("Automatic"))


def name_field() -> forms.CharField:
    return forms.CharField(label=_("Name"), widget=forms.TextInput({"autofocus": True}))


def language_field(label: StrOrPromise) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label,
        choices=lambda: [(code, get_language_info(code)["name_translated"]) for code in LANGUAGES],
    )


def import_folder_field() -> forms.ChoiceField:
    """For admins only, since its help names a path on the server."""
    return forms.ChoiceField(
        label=_("Or from the server's import folder"),
        required=False,
        choices=lambda: [("", "–"), *((name, name) for name in importable_names())],
        help_text=lazy(_where_to_copy, str)(),
    )


def _where_to_copy() -> str:
    text = gettext("For gigabytes, copying into {folder} is quicker than uploading.")
    return text.format(folder=settings.IMPORT_FOLDER)


class CreditForm(forms.Form):
    licence = forms.CharField(label=_("Licence"), required=False)
    citation = forms.CharField(
        label=_("Citation"),
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text=_("Releases with sentences from this corpus repeat its licence and citation."),
    )


class CreditEditForm(EditForm, CreditForm):
    pass


class ManyFilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesForm(forms.Form):
    file = forms.Field(
        label=_("Files"),
        required=False,
        widget=ManyFilesInput,
        help_text=_(
            "Plain text, CoNLL-U, CoNLL-U Plus, emtsv, form/lemma/TAG lines, vertical or TEI. "
            "They may be compressed. Put folders, or thousands of files, in a zip or tar archive."
        ),
    )
    path = import_folder_field()


class AddCorpusForm(CreditForm):
    name = forms.CharField(label=_("Name"))
    language = language_field(_("Language"))
    tagger = forms.ChoiceField(
        label=_("Tagger"),
        required=False,
        choices=lambda: [("", "–"), *((name, name) for name in installed_pipelines())],
        help_text=_("For plain text: one of the spaCy pipelines on the server."),
    )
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
        help_text=_("If they are not recognised, in order. Write - for one to pass over."),
    )
