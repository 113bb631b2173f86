from collections.abc import Mapping
from itertools import groupby
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from annotation.releases.models import Release
from annotation.releases.tags import split_title
from annotation.systems.models import MAX_NAME_LENGTH
from annotation.systems.scorer import scorer_of


class ScoreForm(forms.Form):
    file = forms.FileField(label=_("Predictions"))
    column = forms.CharField(
        label=_("Column of the predictions"),
        required=False,
        help_text=_("Needed only where the file does not make it evident."),
    )
    split = forms.ChoiceField()
    system = forms.CharField(
        label=_("Keep under the name"),
        required=False,
        empty_value=None,
        max_length=MAX_NAME_LENGTH,
        help_text=_("It then joins the results table. Without a name, nothing is stored."),
    )
    replace = forms.BooleanField(label=_("Replace a system of this name"), required=False)

    def __init__(self, release: Release, **options: Any) -> None:
        super().__init__(**options)
        scorer = scorer_of(release)
        choices = [(split, split_title(split)) for split in reversed(scorer.splits(release))]
        self.fields["split"] = forms.ChoiceField(label=_("Split"), choices=choices)
        self.fields["file"].help_text = scorer.file_help
        if not scorer.has_columns:
            del self.fields["column"]


class ComparisonForm(forms.Form):
    """Two rows of a results table."""

    def __init__(self, table: Mapping[str, Any], **options: Any) -> None:
        from annotation.core.systems.wording import kind_title

        super().__init__(**options)
        choices = [
            (kind_title(kind), [(row["key"], row["title"]) for row in rows])
            for kind, rows in groupby(table["rows"], lambda row: row["kind"])
        ]
        second = [row["key"] for row in table["rows"][1:2]]
        self.fields["first"] = forms.ChoiceField(label=_("Compare"), choices=choices)
        self.fields["second"] = forms.ChoiceField(label=_("With"), choices=choices, initial=second)
