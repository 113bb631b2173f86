"""Putting drawn or imported words into a campaign, with their senses and usages."""

from collections.abc import Iterable

from annotation.campaigns.models import Campaign
from annotation.campaigns.services.items import add_items
from annotation.core.campaigns.items import ItemDraft
from annotation.core.campaigns.resolution import Resolution
from annotation.core.senses.sample import SampledUsage, WordWithUsages
from annotation.senses.models import SampleItem
from annotation.senses.services.sense_lists import add_word
from huwic_base.progress import SILENT, Progress


def store_words(
    campaign: Campaign, words: Iterable[WordWithUsages], progress: Progress = SILENT
) -> None:
    """A word's usages get neighbouring ordinals, so that annotators meet them in one run."""
    for word in words:
        row, first = add_word(campaign, word), campaign.size
        labels = dict(row.senses.values_list("senseid", "label"))
        add_items(campaign, (_draft(word, each, labels) for each in word.usages))
        added = campaign.items.filter(ordinal__gte=first)
        added.filter(overlap=0).update(resolution=Resolution.UNANNOTATED)
        item_of = dict(added.values_list("external_id", "pk"))
        SampleItem.objects.bulk_create(
            SampleItem(
                item_id=item_of[each.id],
                word=row,
                lemmas=each.lemmas,
                markup=each.markup,
                attributes=each.attributes,
                imported_labels=[labels[sense] for sense in each.senses],
                imported_annotation=each.annotation,
                imported_split=each.split,
                is_spread=each.is_spread,
            )
            for each in word.usages
        )
        progress.advance()


def _draft(word: WordWithUsages, usage: SampledUsage, labels: dict[str, str]) -> ItemDraft:
    return ItemDraft(
        word.lexeme.lemma,
        (usage.context,),
        word.lexeme.pos,
        external_id=usage.id,
        overlap=usage.overlap,
        final_label=labels.get(usage.sense, ""),
    )
