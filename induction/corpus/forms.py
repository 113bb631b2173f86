"""Fields that several forms have."""

from django import forms
from django.conf import settings
from django.utils.functional import lazy
from django.utils.translation import get_language_info, gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from huwic_base.uploads import importable_names
from induction.core.corpus.languages import LANGUAGES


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
