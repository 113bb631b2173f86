"""What whoever releases pairs is told."""

from collections.abc import Iterator, Mapping

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _

from annotation.campaigns.models import Item
from annotation.campaigns.task import Json
from annotation.core.formats.records import split_in_words
from annotation.core.pairs.clashes import Clash
from annotation.core.pairs.datasheet_findings import uneven_splits
from annotation.core.pairs.shortcut_wording import shortcut_verdict
from annotation.pairs.selectors.earlier_releases import EarlierReleases, withholding_releases
from huwic_base.errors import first_few

_ITEMS_LISTED = 20


def release_log(
    figures: Json, earlier: EarlierReleases, clashes: Mapping[int, Clash], released: set[int]
) -> Iterator[str]:
    """What the datasheet will not show. `released` has the ids of the release's items."""
    yield from _contradictions(clashes)
    yield from _on_joining(figures, earlier)
    yield from _labels_given_away(earlier)
    if gone := earlier.kept - released:
        message = _("Earlier items that lost their label or do not fit the settings: {count:,}.")
        yield message.format(count=len(gone))


def release_remarks(figures: Json) -> Iterator[str]:
    """What was left out, and what makes the release less than a benchmark."""
    reasons = {
        "open": _("{count:,} awaiting answers"),
        "disputed": _("{count:,} awaiting adjudication"),
        "dropped": _("{count:,} dropped"),
        Clash.CONTRADICTED: _("{count:,} whose pair has the other label elsewhere"),
        Clash.OTHER_SPLIT: _("{count:,} released before in another split"),
        Clash.REPEATED: _("{count:,} with a sentence of another item"),
        "surplus": _("{count:,} for balance or past the limit for a word"),
        "shortcuts": _("{count:,} solved by shortcuts"),
    }
    counts = figures["left_out"].items()
    if left_out := [reasons[why].format(count=count) for why, count in counts if count]:
        yield _("Items left out: {counts}.").format(counts=", ".join(left_out))
    yield " ".join(shortcut_verdict(figures, _, intcomma))
    if figures["options"]["balance"] and (uneven := uneven_splits(figures)):
        message = _("Earlier items were kept, and no others restore the balance of {splits}.")
        yield message.format(splits=", ".join(map(split_in_words, uneven)))
    if figures["unverified"]:
        message = _("Unverified: {unverified:,} of the {items:,} labels are only presupposed.")
        yield message.format(**figures)


def _contradictions(clashes: Mapping[int, Clash]) -> Iterator[str]:
    if ids := [pk for pk, clash in clashes.items() if clash is Clash.CONTRADICTED]:
        items = Item.objects.filter(pk__in=ids).select_related("campaign").order_by("lemma", "pk")
        names = [f"{item.campaign}: {item}" for item in items[: _ITEMS_LISTED + 1]]
        listed = first_few(names, _ITEMS_LISTED)
        yield _("Items whose labels contradict: {items}.").format(items=listed)


def _on_joining(figures: Json, earlier: EarlierReleases) -> Iterator[str]:
    campaigns, parts = earlier.campaigns, figures.get("campaigns", ())
    latest = campaigns[0].releases.first()
    if latest and (missing := sorted({*latest.campaign_names} - {*map(str, campaigns)})):
        message = _("{release} also had the items of {names}. This release does not.")
        yield message.format(release=latest, names=", ".join(missing))
    if figures["left_out"].get(Clash.OTHER_SPLIT):
        yield _("No released item changes its split, unless you choose to split afresh.")
    if empty := [own["campaign"] for own in parts if not own["items"]]:
        yield _("The release has no item of {names}.").format(names=", ".join(empty))
    if len({campaign.criterion for campaign in campaigns}) > 1:
        yield _("These campaigns have different criteria for the same sense.")


def _labels_given_away(earlier: EarlierReleases) -> Iterator[str]:
    if earlier.options.withhold_test:
        return
    for release in withholding_releases(*earlier.campaigns):
        message = _("{release} withholds its test labels, but this release gives them away.")
        yield message.format(release=release)
