"""What a release of pairs would be made of now. Callers check `Right.RELEASE`."""

from collections import defaultdict
from collections.abc import Callable, Container, Generator, Iterable, Sequence
from contextlib import closing
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db.models import Count, Q, QuerySet

from annotation.campaigns.models import Campaign, Item, ItemUsage, Purpose
from annotation.campaigns.selectors.access import CampaignAccess
from annotation.core.campaigns.origins import Imported
from annotation.core.campaigns.resolution import AWAITING_DECISION, Resolution
from annotation.core.campaigns.rights import Right
from annotation.core.formats.labels import PAIR_LABELS, SAME, LabelMix
from annotation.core.formats.records import (
    ONLY_PRESUPPOSED,
    SPLITS,
    TEST,
    AnswerRecord,
    ItemRecord,
    UsageRecord,
)
from annotation.core.pairs.clashes import Clash, clashes_among
from annotation.core.releases.allotment import SplitConstraints, allot_each
from annotation.core.releases.options import (
    ANY_SHORTCUT,
    MAX_SHORTCUT,
    ReleaseOptions,
    empty_split_warning,
)
from annotation.pairs.selectors.earlier_releases import EarlierReleases

_CHUNK = 5_000


def records_of(
    campaigns: Sequence[Campaign], options: ReleaseOptions, without: Container[int] = ()
) -> Generator[ItemRecord]:
    """The labelled items of each campaign in turn, except those with an id in `without`."""
    for campaign in campaigns:
        # The first campaign's annotators keep the pseudonyms of its earlier releases.
        prefix = "" if campaign == campaigns[0] else f"{campaign}-"
        with closing(_records_in(campaign, options, prefix)) as records:
            for record in records:
                if record.item_id not in without:
                    record.campaign = campaign.name if len(campaigns) > 1 else ""
                    yield record


def clashes_in(earlier: EarlierReleases) -> dict[int, Clash]:
    """By id, the labelled items that must be left out. A lone campaign may repeat sentences."""
    if len(earlier.campaigns) == 1:
        labelled = labelled_items(earlier.campaigns[0], earlier.options)
        moved = labelled.filter(pk__in=earlier.in_other_split).values_list("pk", flat=True)
        return dict.fromkeys(moved, Clash.OTHER_SPLIT)
    with closing(records_of(earlier.campaigns, earlier.options)) as records:
        return clashes_among(
            records,
            kept=earlier.kept,
            preferred=earlier.preferred,
            in_other_split=earlier.in_other_split,
        )


def _records_in(campaign: Campaign, options: ReleaseOptions, prefix: str) -> Generator[ItemRecord]:
    """The labelled items, streamed: three queries in the same order, merged as they come."""
    items = labelled_items(campaign, options).order_by("pk")
    answers = campaign.assignments.independent().order_by("item_id", "holder_id")
    usages_of = usages_by_item(campaign.items.all())
    answers_of = _by_item(answers.values_list("item", "holder", "label", "note"))
    pseudonyms = {member.pk: prefix + member.pseudonym for member in campaign.members.all()}
    columns = ("pk", "external_id", "lemma", "pos", "presupposed", "final_label", "resolution")
    for row in items.values_list(*columns).iterator(_CHUNK):
        pk, external_id, lemma, pos, presupposed, final_label, resolution = row
        yield ItemRecord(
            pk,
            external_id,
            lemma,
            pos,
            final_label or presupposed,
            presupposed,
            resolution if final_label else ONLY_PRESUPPOSED,
            usages_of(pk),
            [
                AnswerRecord(pseudonyms[who], label, note)
                for _pk, who, label, note in answers_of(pk)
            ],
        )


def usages_by_item(items: QuerySet[Item]) -> Callable[[int], list[UsageRecord]]:
    """A function that streams an item's usages. It must be called in the order of the ids."""
    usages = ItemUsage.objects.filter(item__in=items).order_by("item_id", "position")
    rows_of = _by_item(usages.values_list("item", *UsageRecord.__struct_fields__))
    return lambda item_id: [UsageRecord(*row[1:]) for row in rows_of(item_id)]


def default_max_shortcut(*campaigns: Campaign, balance: bool = True) -> float:
    """Somebody else's dataset is not thinned unasked."""
    return MAX_SHORTCUT if balance and not are_imported(campaigns) else ANY_SHORTCUT


def are_imported(campaigns: Iterable[Campaign]) -> bool:
    return all(isinstance(campaign.origin, Imported) for campaign in campaigns)


def count_unlabelled(campaign: Campaign, options: ReleaseOptions) -> dict[str, int]:
    """How many items no release can hold yet, and why."""
    items = campaign.items.filter(purpose=Purpose.DATA)
    left = ~_has_label(options)
    return items.aggregate(
        open=Count("pk", left & Q(resolution=Resolution.OPEN)),
        disputed=Count("pk", left & Q(resolution__in=AWAITING_DECISION)),
        dropped=Count("pk", Q(resolution=Resolution.DROPPED)),
    )


def outlook_for(access: CampaignAccess) -> dict[str, Any] | None:
    """What a release would hold now, before shortcuts are limited. None if they may not know."""
    campaign = access.campaign
    if not access.has(Right.SEE_RESULTS):
        return None
    options = ReleaseOptions(max_shortcut=default_max_shortcut(campaign))
    earlier = EarlierReleases([campaign], options)
    constraints = earlier.constraints
    if set(constraints.earlier.values()) == {TEST}:
        options = ReleaseOptions(split=(0, 0, 100), max_shortcut=options.max_shortcut)
    labelled = labelled_items(campaign, options).exclude(pk__in=earlier.in_other_split)
    available = _label_mixes(labelled, constraints)
    kept = _label_mixes(labelled.filter(pk__in=earlier.kept), constraints)
    allotted = allot_each(available, kept, options, constraints)
    taken = [each for own in allotted.values() for each in own.values() if any(each.mix)]
    mixes = [mix for own in available.values() for mix in own.values()]
    splits = dict.fromkeys(SPLITS, 0)
    for split, mix in taken:
        splits[split] += sum(mix)
    return {
        "items": sum(splits.values()),
        "adjectives": len(taken),
        "splits": splits,
        "split_warning": empty_split_warning(options.split, splits),
        "same": sum(mix.same for mix in mixes),
        "different": sum(mix.different for mix in mixes),
        "per_adjective": options.per_adjective,
        "limits_shortcuts": options.limits_shortcuts,
    }


def _label_mixes(
    items: QuerySet[Item], constraints: SplitConstraints
) -> dict[str, dict[str, LabelMix]]:
    """How many of the items have each final label, by part of speech and word."""
    mixes: dict[str, dict[str, LabelMix]] = defaultdict(dict)
    rows = items.order_by().values_list("pos", "lemma")
    for pos, lemma, total, alike in rows.annotate(
        total=Count("*"), alike=Count("pk", Q(final_label=SAME))
    ):
        word = constraints.word_of(pos, lemma)
        same, different = mixes[pos].get(word, (0, 0))
        mixes[pos][word] = LabelMix(same + alike, different + total - alike)
    return mixes


def _has_label(options: ReleaseOptions) -> Q:
    final = Q(final_label__in=PAIR_LABELS)
    if not options.presupposed:
        return final
    return final | Q(presupposed__in=PAIR_LABELS) & ~Q(resolution=Resolution.DROPPED)


def labelled_items(campaign: Campaign, options: ReleaseOptions) -> QuerySet[Item]:
    return campaign.items.filter(_has_label(options), purpose=Purpose.DATA)


def _by_item(rows: QuerySet[Any, Any]) -> Callable[[int], Iterable[Any]]:
    """A function that gives an item's rows. Rows begin with the item's id and are sorted by it.

    It must be called in that order too.
    """
    groups = groupby(rows.iterator(_CHUNK), itemgetter(0))
    end = (float("inf"), iter(()))
    current: tuple[float, Iterable[Any]] = (-1, ())

    def rows_of(item_id: int) -> Iterable[Any]:
        nonlocal current
        while current[0] < item_id:
            current = next(groups, end)
        return current[1] if current[0] == item_id else ()

    return rows_of
