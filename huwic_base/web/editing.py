"""Editing something stored, which someone else may have changed since the page was opened.

@one_save_at_a_time
def edit_sense(request, pk):
    ...
    form = form_for(SenseEditForm, request, stored={"name": sense.name})
    if form.is_valid():
        services.edit_sense(sense, **form.changes)
"""

import re
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

import msgspec
from django import forms
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.html import format_html
from django.utils.translation import gettext as _

from huwic_base.models import lock_until_commit

SHOWN = "shown"

# A field's value as a browser sends it. A list is the ticked boxes of a group.
_Sent = str | list[str]


class EditForm(forms.Form):
    """Carries what was stored when it was shown, and merges what was typed with what is stored now.

    A field left alone keeps a colleague's change, and a group of boxes is merged box by box. A
    field that both changed gets an error with the colleague's value; saving again replaces that.
    `stored` has the present value of each field. `initial` may suggest others.
    """

    def __init__(self, *, stored: Mapping[str, Any], **options: Any) -> None:
        super().__init__(initial={**stored, **options.pop("initial", {})}, **options)
        self._stored = stored
        self._changed: set[str] = set()
        self.fields[SHOWN] = forms.CharField(
            widget=forms.HiddenInput, required=False, initial=self._snapshot
        )

    @property
    def changes(self) -> dict[str, Any]:
        """The part of `cleaned_data` that differs from what is stored."""
        return {name: value for name, value in self.cleaned_data.items() if name in self._changed}

    def full_clean(self) -> None:
        conflicts = self._merge() if self.is_bound else {}
        super().full_clean()
        if self.is_bound:
            self.cleaned_data.pop(SHOWN, None)
        for name, message in conflicts.items():
            self.add_error(name, message)
        if conflicts:
            self.add_error(None, _("Nothing was saved: this has changed since you opened it."))

    def _merge(self) -> dict[str, str]:
        """Put the merged values in place of the posted ones. Gives the conflicts, by field."""
        merged, conflicts, shown = QueryDict(mutable=True), {}, self._shown()
        for name, now in self._present().items():
            field = self.fields[name]
            before, typed = shown.get(name, now), _as_sent(field, self[name].data)
            if field.disabled:
                if name in self.data and typed not in (before, now):
                    conflicts[name] = _("This can no longer be changed.")
                continue
            if isinstance(typed, list):
                typed = sorted(set(now) - (set(before) - set(typed)) | set(typed) - set(before))
            elif typed == before:
                typed = now
            elif now not in (before, typed):
                conflicts[name] = _conflict_message(field, str(now))
            if typed != now:
                self._changed.add(name)
            merged.setlist(name, typed if isinstance(typed, list) else [typed])
        merged[SHOWN] = self._snapshot()
        self.data = merged
        return conflicts

    def _present(self) -> dict[str, _Sent]:
        return {name: _as_sent(self.fields[name], value) for name, value in self._stored.items()}

    def _snapshot(self) -> str:
        return msgspec.json.encode(self._present()).decode()

    def _shown(self) -> dict[str, _Sent]:
        """Empty for a request that no page sent, which is then taken to be up to date."""
        try:
            return msgspec.json.decode(self.data.get(SHOWN, ""), type=dict[str, _Sent])
        except msgspec.DecodeError:
            return {}


def _as_sent(field: forms.Field, value: Any) -> _Sent:
    value = field.prepare_value(value)
    if isinstance(value, list):
        return sorted(map(str, value))
    line_break = "\n" if isinstance(field.widget, forms.Textarea) else ""
    return "" if value is None else re.sub(r"\r\n?|\n", line_break, str(value)).strip()


def _conflict_message(field: forms.Field, now: str) -> str:
    labels = {str(value): label for value, label in getattr(field, "choices", ())}
    return format_html(
        '{} <span class="their-value">{}</span>',
        _("Save again to put yours in place of what has been saved here meanwhile:"),
        labels.get(now, now) or _("(nothing)"),
    )


def one_save_at_a_time(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a page with an `EditForm`: the later of two saves reads what the earlier one wrote."""

    @wraps(view)
    def locking(request: HttpRequest, **route: Any) -> HttpResponse:
        if request.method != "POST":
            return view(request, **route)
        with transaction.atomic():
            lock_until_commit(request.path)
            return view(request, **route)

    return locking
