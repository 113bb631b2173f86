"""What the pages of releases say of a dataset's splits and description."""

from typing import Any

from django import template

from annotation.campaigns.models import Campaign
from annotation.campaigns.selectors.origins import credited_origin
from annotation.core.formats.records import split_in_words
from annotation.core.releases.description import description_in
from annotation.core.releases.joined import credits_in
from annotation.releases.models import DatasetDescription, Release
from annotation.releases.selectors.descriptions import description_of
from induction.corpus.models import Corpus

register = template.Library()


@register.filter
def split_title(split: str) -> str:
    return split_in_words(split).capitalize()


@register.inclusion_tag("releases/_missing.html")
def missing_from_datasheet(campaign: Campaign, release: Release | None = None) -> dict[str, Any]:
    """What a release's datasheet does not tell or, without a release, the next one's would not."""
    if release:
        description, sources = description_in(release.datasheet), credits_in(release.datasheet)
    else:
        description, sources = description_of(campaign), list(credited_origin(campaign).corpora)
    labels = {field.name: field.verbose_name for field in DatasetDescription._meta.fields}
    uncredited = [each.name for each in sources if not (each.licence and each.citation)]
    return {
        "campaign": campaign,
        "release": release,
        "missing": [labels[name] for name in description.missing],
        "uncredited": uncredited,
        "corpora": Corpus.objects.filter(name__in=uncredited),
    }
