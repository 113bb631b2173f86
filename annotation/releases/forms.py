from typing import Any

from django import forms

from annotation.core.releases.options import parse_split
from huwic_base.errors import BadInput


class SplitField(forms.CharField):
    """Percentages of train, dev and test, or None if it is left empty."""

    def clean(self, value: Any) -> tuple[int, int, int] | None:
        text = super().clean(value)
        try:
            return parse_split(text) if text else None
        except BadInput as error:
            raise forms.ValidationError(str(error)) from None
