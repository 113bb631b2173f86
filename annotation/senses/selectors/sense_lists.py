"""The senses of a lexical sample's words, and what became of merged ones."""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from annotation.campaigns.models import Campaign, Item
from annotation.campaigns.selectors.access import CampaignAccess
from annotation.core.campaigns.rights import Right
from annotation.senses.models import SampleSense, SampleWord
from annotation.senses.selectors.samples import word_for
from huwic_base.accounts.models import User
from huwic_base.errors import NotFound


def sense_for(user: User, sense_id: int, right: Right) -> tuple[CampaignAccess, SampleSense]:
    sense = SampleSense.objects.filter(pk=sense_id).first()
    if sense is None:
        raise NotFound(_("There is no such sense."))
    access, sense.word = word_for(user, sense.word_id, right)
    return access, sense


def senses_of(item: Item) -> QuerySet[SampleSense]:
    return SampleSense.objects.filter(word__sample_items=item.pk)


def senses_in(campaign: Campaign) -> QuerySet[SampleSense]:
    return SampleSense.objects.filter(word__campaign=campaign)


def words_without_senses(campaign: Campaign) -> QuerySet[SampleWord]:
    offered = senses_in(campaign).filter(number__gt=0, retired=False, merged_into=None)
    return campaign.words.exclude(pk__in=offered.values("word"))


def senses_after_merges(senses: Iterable[SampleSense]) -> dict[str, SampleSense]:
    """For each label, the sense that it now stands for. Give all the senses of each word."""
    by_id = {sense.pk: sense for sense in senses}

    def last(sense: SampleSense) -> SampleSense:
        return last(by_id[sense.merged_into_id]) if sense.merged_into_id else sense

    return {sense.label: last(sense) for sense in by_id.values()}
