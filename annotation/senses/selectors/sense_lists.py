"""The senses of a lexical sample's words, and what became of merged ones."""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from annotation.campaigns.models import Campaign, Item, Task
from annotation.campaigns.selectors.access import Right, Standing
from annotation.senses.models import Sense, Word
from annotation.senses.selectors.samples import word_for
from huwic_base.accounts.models import User
from huwic_base.errors import NotFound


def sense_for(user: User, sense_id: int, right: Right) -> tuple[Standing, Sense]:
    sense = Sense.objects.filter(pk=sense_id).first()
    if sense is None:
        raise NotFound(_("There is no such sense."))
    standing, sense.word = word_for(user, sense.word_id, right)
    return standing, sense


def senses_of(item: Item) -> QuerySet[Sense]:
    return Sense.objects.filter(word__instances=item.pk)


def senses_in(campaign: Campaign) -> QuerySet[Sense]:
    return Sense.objects.filter(word__campaign=campaign)


def words_without_senses(campaign: Campaign) -> QuerySet[Word]:
    offered = senses_in(campaign).filter(number__gt=0, retired=False, merged_into=None)
    return campaign.words.exclude(pk__in=offered.values("word"))


def standing_senses(senses: Iterable[Sense]) -> dict[str, Sense]:
    """Of all senses of some words: for each label, the sense that it stands for after merges."""
    by_id = {sense.pk: sense for sense in senses}

    def last(sense: Sense) -> Sense:
        return last(by_id[sense.merged_into_id]) if sense.merged_into_id else sense

    return {sense.label: last(sense) for sense in by_id.values()}


def merges_in(campaign: Campaign, item: Item | None = None) -> dict[str, str]:
    """The labels that count as others, in the campaign or for one item. Pairs have none."""
    if campaign.task != Task.SENSES:
        return {}
    standing = standing_senses(senses_of(item) if item else senses_in(campaign))
    return {label: sense.label for label, sense in standing.items() if label != sense.label}
