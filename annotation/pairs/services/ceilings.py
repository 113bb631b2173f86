"""A campaign on a sample of a release, in which fresh annotators measure the human ceiling."""

import random

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _

from annotation.campaigns.models import Campaign, ItemUsage
from annotation.campaigns.selectors.access import check_task
from annotation.campaigns.services.items import add_items
from annotation.core.campaigns.items import ItemDraft, UsageDraft
from annotation.core.campaigns.origins import Ceiling, read_origin
from annotation.core.formats.records import TEST, ItemRecord
from annotation.core.pairs.origins import PAIR_ORIGINS
from annotation.core.releases.frozen import FrozenRelease
from annotation.core.releases.joined import campaign_sheets
from annotation.pairs import TASK_NAME
from annotation.releases.models import Release
from annotation.systems.selectors.scores import check_split
from huwic_base.errors import Refused
from huwic_base.options import SEED, Range

DEFAULT_SIZE = 100
MAX_SIZE = 10_000

_Preverbs = dict[tuple[str, int], dict[str, int | None]]
"""The fields of a preverb, by its sentence and the start of its verb."""


@transaction.atomic
def make_ceiling_campaign(
    release: Release, *, name: str, size: int = DEFAULT_SIZE, split: str = TEST, seed: int = 0
) -> Campaign:
    """A draft whose presupposed labels are the release's. It has the whole split if that is small.

    Its items have no wider context, since a system that is scored on the release has none.
    """
    Range(int, 1, MAX_SIZE).check("size", size)
    SEED.check("seed", seed)
    check_task(release.campaign, TASK_NAME)
    check_split(release, split)
    parent, sheet = release.campaign, release.datasheet
    if sheet["unverified"]:
        raise Refused(_("This release is unverified, so accuracy against it would be no ceiling."))
    origins = (read_origin(own["origin"], PAIR_ORIGINS) for own in campaign_sheets(sheet))
    corpora = tuple(dict.fromkeys(credit for origin in origins for credit in origin.corpora))
    campaign = Campaign.create_named(
        name,
        task_name=TASK_NAME,
        language=parent.language,
        criterion=parent.criterion,
        seed=seed,
        origin=Ceiling(ceiling_of=str(release), corpora=corpora),
        released_campaign=parent,
    )
    for source in (parent, *release.joined.all()):
        campaign.corpora.add(*source.corpora.all())
    available = sheet["splits"][split]["items"]
    places = set(random.Random(seed).sample(range(available), min(size, available)))
    records = enumerate(FrozenRelease(release.path).records(split))
    sample = [record for place, record in records if place in places]
    preverbs = _preverbs_in(sample)
    add_items(campaign, (_draft(record, preverbs) for record in sample))
    return campaign


def _preverbs_in(records: list[ItemRecord]) -> _Preverbs:
    """A release has only the verb's offsets, but the screen marks its preverb too."""
    ids = [record.item_id for record in records]
    usages = ItemUsage.objects.filter(item__in=ids, preverb_end__isnull=False)
    rows = usages.values_list("text", "start", "preverb_start", "preverb_end")
    return {row[:2]: {"preverb_start": row[2], "preverb_end": row[3]} for row in rows}


def _draft(record: ItemRecord, preverbs: _Preverbs) -> ItemDraft:
    drafts = msgspec.convert(record.usages, list[UsageDraft], from_attributes=True)
    usages = tuple(
        msgspec.structs.replace(draft, sense="", **preverbs.get((draft.text, draft.start), {}))
        for draft in drafts
    )
    return ItemDraft(
        record.lemma, usages, pos=record.pos, presupposed=record.label, external_id=str(record.idx)
    )
