"""Releases, and what the next one would be made of. Callers check `Right.RELEASE`."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from annotation.core.formats.records import SPLITS, STOOD_IN, TEST, Answer, Occurrence, Record
from annotation.core.formats.registry import FORMATS
from annotation.core.labels import DIFFERENT, PAIR_LABELS, SAME
from annotation.core.pairs.matching import Mix
from annotation.core.releases.allotment import Ties, allot
from annotation.core.releases.frozen import Frozen
from annotation.core.releases.options import Options
from annotation.core.resolution import AWAITING_DECISION, Resolution
from annotation.models import Campaign, Item, Package, Purpose, Release, Task, Usage
from annotation.selectors.standing import Right, Standing, check_task, standing_of
from huwic_base import uploads
from huwic_base.accounts.models import User
from huwic_base.errors import BadInput, NotFound
from huwic_base.words import word_key

_CHUNK = 5_000


def release_of(campaign: Campaign, version: int | None = None) -> Release:
    """By default, the latest."""
    releases = campaign.releases.all()
    release = (releases if version is None else releases.filter(version=version)).first()
    if release is None:
        if version is None:
            raise NotFound(_("“{name}” has not been released yet.").format(name=campaign))
        raise NotFound(_("“{name}” has no release {number}.").format(name=campaign, number=version))
    return release


def release_for(user: User, name: str, version: int) -> tuple[Standing, Release]:
    """An unverified release shows presupposed labels of items that may yet be adjudicated."""
    standing = standing_of(user, name, Right.RELEASE)
    release = release_of(standing.campaign, version)
    if release.datasheet["unverified"]:
        standing.require(Right.PREPARE)
    return standing, release


def package_for(user: User, name: str, version: int, format_name: str) -> Package:
    """Some formats give each item's presupposed label, and a decision can still be revised."""
    standing, release = release_for(user, name, version)
    if format_name in FORMATS and FORMATS[format_name].has_presupposed:
        standing.require(Right.PREPARE)
    return package_of(release, format_name)


def package_of(release: Release, format_name: str) -> Package:
    packages = {package.format: package for package in release.packages.all()}
    if format_name not in packages:
        raise NotFound(_("The release has not been written in this format."))
    return packages[format_name]


def records_of(campaign: Campaign, options: Options) -> Iterator[Record]:
    """The labelled items, streamed: three queries in the same order, merged as they come."""
    items = _labelled(campaign, options).order_by("pk")
    usages = Usage.objects.filter(item__campaign=campaign).order_by("item_id", "position")
    answers = campaign.assignments.independent().order_by("item_id", "holder_id")
    usages_of = _by_item(usages.values_list("item", *Occurrence.__struct_fields__))
    answers_of = _by_item(answers.values_list("item", "holder", "label", "note"))
    pseudonyms = {member.pk: member.pseudonym for member in campaign.members.all()}
    columns = ("pk", "external_id", "lemma", "pos", "presupposed", "final_label", "resolution")
    for row in items.values_list(*columns).iterator(_CHUNK):
        pk, external_id, lemma, pos, presupposed, final_label, resolution = row
        yield Record(
            pk,
            external_id,
            lemma,
            pos,
            final_label or presupposed,
            presupposed,
            resolution if final_label else STOOD_IN,
            [Occurrence(*usage[1:]) for usage in usages_of(pk)],
            [Answer(pseudonyms[who], label, note) for _pk, who, label, note in answers_of(pk)],
        )


def ties_of(campaign: Campaign) -> Ties:
    kin = defaultdict(set)
    for lemma, relatives in campaign.yields.exclude(kin=[]).values_list("lemma", "kin"):
        kin[lemma].update(relatives)
    latest = campaign.releases.first()
    earlier = Frozen(latest.path).splits() if latest else {}
    return Ties({lemma: sorted(relatives) for lemma, relatives in kin.items()}, earlier)


def unlabelled_of(campaign: Campaign, options: Options) -> dict[str, int]:
    """How many items no release can hold yet, and why."""
    items = campaign.items.filter(purpose=Purpose.DATA)
    left = ~_has_label(options)
    return items.aggregate(
        open=Count("pk", left & Q(resolution=Resolution.OPEN)),
        disputed=Count("pk", left & Q(resolution__in=AWAITING_DECISION)),
        dropped=Count("pk", Q(resolution=Resolution.DROPPED)),
    )


def outlook_for(standing: Standing) -> dict[str, Any] | None:
    """What a release would hold now, for `releases/_outlook.html`. None if they may not know."""
    campaign = standing.campaign
    if not standing.has(Right.SEE_RESULTS) or campaign.task != Task.PAIRS:
        return None
    ties = ties_of(campaign)
    options = Options()
    if set(ties.earlier.values()) == {TEST}:
        options = Options(split=(0, 0, 100))
    counts: Counter[tuple[str, str]] = Counter()
    rows = _labelled(campaign, options).order_by().values_list("lemma", "final_label")
    for lemma, label, count in rows.annotate(Count("pk")):
        counts[word_key(lemma), label] += count
    available = {lemma: Mix(counts[lemma, SAME], counts[lemma, DIFFERENT]) for lemma, _l in counts}
    shares = [share for share in allot(available, options, ties).values() if any(share.mix)]
    return {
        "items": sum(sum(share.mix) for share in shares),
        "adjectives": len(shares),
        "splits": {
            split: sum(sum(share.mix) for share in shares if share.split == split)
            for split in SPLITS
        },
        "same": sum(mix.same for mix in available.values()),
        "different": sum(mix.different for mix in available.values()),
        "per_adjective": options.per_adjective,
    }


def score_of(release: Release, predictions: Path, split: str = TEST) -> dict[str, Any]:
    from annotation.core.formats.reading import read_labels
    from annotation.core.releases.scoring import score

    check_split(release, split)
    result = score(Frozen(release.path).records(split), read_labels(predictions), predictions.name)
    return {"release": release.version, "split": split, **result}


def score_of_upload(release: Release, file: UploadedFile, split: str) -> dict[str, Any]:
    key = uploads.stage([file])
    try:
        return score_of(release, next(uploads.folder_of(key).iterdir()), split)
    finally:
        uploads.discard(key)


def check_split(release: Release, split: str) -> None:
    """For scoring and for measuring the ceiling."""
    check_task(release.campaign, Task.PAIRS)
    filled = [name for name in SPLITS if release.datasheet["splits"][name]["items"]]
    if split not in filled:
        message = _("This release has no items in “{split}”. Choose from: {known}.")
        raise BadInput(message.format(split=split, known=", ".join(filled)), field="split")


def _has_label(options: Options) -> Q:
    final = Q(final_label__in=PAIR_LABELS)
    if not options.presupposed:
        return final
    return final | Q(presupposed__in=PAIR_LABELS) & ~Q(resolution=Resolution.DROPPED)


def _labelled(campaign: Campaign, options: Options) -> QuerySet[Item]:
    return campaign.items.filter(_has_label(options), purpose=Purpose.DATA)


def _by_item(rows: QuerySet[Any, Any]) -> Callable[[int], Iterable[Any]]:
    """For rows that begin with their item's id, in its order. Ask in that order too."""
    groups = groupby(rows.iterator(_CHUNK), itemgetter(0))
    end = (float("inf"), iter(()))
    current: tuple[float, Iterable[Any]] = (-1, ())

    def rows_of(item_id: int) -> Iterable[Any]:
        nonlocal current
        while current[0] < item_id:
            current = next(groups, end)
        return current[1] if current[0] == item_id else ()

    return rows_of
