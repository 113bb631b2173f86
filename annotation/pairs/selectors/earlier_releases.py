"""What earlier releases bind the next release of pairs to. Callers check `Right.RELEASE`."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from django.db.models import QuerySet

from annotation.campaigns.models import Campaign, Item
from annotation.core.releases.allotment import SplitConstraints
from annotation.core.releases.frozen import FrozenRelease
from annotation.core.releases.options import ReleaseOptions
from annotation.pairs.models import AdjectiveYield
from annotation.pairs.selectors.inventories import spellings_in, spellings_of
from annotation.releases.models import Release
from annotation.releases.selectors.releases import latest_releases_with
from huwic_base.words import word_key


@dataclass(frozen=True)
class EarlierReleases:
    """Those of the campaigns' items. The first campaign gives the next release its number."""

    campaigns: Sequence[Campaign]
    options: ReleaseOptions

    @cached_property
    def _own(self) -> list[Release]:
        """The first campaign's, the latest first."""
        return [] if self.options.resplit else list(self.campaigns[0].releases.all())

    @cached_property
    def elsewhere(self) -> list[Release]:
        """The latest under each other campaign's name that has items of these campaigns."""
        others = latest_releases_with(*self.campaigns).exclude(campaign=self.campaigns[0])
        return [] if self.options.resplit else list(others)

    @cached_property
    def predecessor(self) -> Release | None:
        """The release whose items are carried over: the latest of those that chose most alike."""

        def likeness(release: Release) -> tuple[bool, bool, int]:
            is_hard_subset = release.datasheet["options"]["hard_only"]
            in_common = len(self._names.intersection(release.campaign_names))
            return self._chose_alike(release), is_hard_subset == self.options.hard_only, in_common

        return max(self._own, key=likeness, default=None)

    @cached_property
    def kept(self) -> set[int]:
        """The ids of the predecessor's items."""
        return FrozenRelease(self.predecessor.path).item_ids() if self.predecessor else set()

    @cached_property
    def preferred(self) -> set[int]:
        """The ids of the items that are released elsewhere. They are first to fill free room."""
        return set().union(*(FrozenRelease(each.path).item_ids() for each in self.elsewhere))

    @cached_property
    def constraints(self) -> SplitConstraints:
        """A word that releases had in different splits stays where the first campaign had it."""
        related = defaultdict(set)
        yields = AdjectiveYield.objects.filter(campaign__in=self.campaigns).exclude(kin=[])
        for lemma, relatives in yields.values_list("lemma", "kin"):
            related[lemma].update(relatives)
        splits: dict[str, str] = {}
        for release in (*self._own[:1], *self.elsewhere):
            splits = FrozenRelease(release.path).splits() | splits
        last = self.predecessor
        constraints = SplitConstraints(
            {lemma: sorted(others) for lemma, others in related.items()},
            earlier=splits,
            # Many presupposed labels may be overturned, which would leave a lasting imbalance.
            keep_all=bool(last and self._chose_alike(last) and not last.datasheet["unverified"]),
        )
        lemmas = defaultdict(set)
        for pos, lemma in self._items.values_list("pos", "lemma").distinct():
            lemmas[pos].add(word_key(lemma))
        all_lemmas = set().union(*lemmas.values())
        for campaign in self.campaigns:
            for spellings in spellings_of(campaign):
                constraints = constraints.with_spellings_together(all_lemmas, spellings.key)
        return replace(constraints, words=self._words_of_spellings(lemmas))

    @cached_property
    def in_other_split(self) -> set[int]:
        """The ids of items that a release elsewhere had in another split than their word's here.

        Moving one would put a test item into train, or test on what systems have learnt from.
        """
        splits, found = self.constraints.earlier, set()
        for release in self.elsewhere:
            frozen = FrozenRelease(release.path)
            if moved := {word for word, split in frozen.splits().items() if split != splits[word]}:
                rows = self._items.values_list("pk", "lemma").iterator()
                of_moved = {pk for pk, lemma in rows if word_key(lemma) in moved}
                found |= of_moved & frozen.numbered_item_ids()
        return found - self.kept

    @property
    def _items(self) -> QuerySet[Item]:
        return Item.objects.filter(campaign__in=self.campaigns).order_by()

    @property
    def _names(self) -> set[str]:
        return {campaign.name for campaign in self.campaigns}

    def _chose_alike(self, release: Release) -> bool:
        """Whether it had these settings, and no campaign that is missing now."""
        # A release from before there was a limit on shortcuts keeps its items under any limit.
        earlier = {"max_shortcut": self.options.max_shortcut} | release.datasheet["options"]
        return self._names.issuperset(release.campaign_names) and all(
            earlier[name] == getattr(self.options, name)
            for name in ("per_adjective", "balance", "presupposed", "max_shortcut")
        )

    def _words_of_spellings(self, lemmas: dict[str, set[str]]) -> dict[tuple[str, str], str]:
        """For each further spelling of a word, with its part of speech: the word's first one."""
        words: dict[tuple[str, str], str] = {}
        for pos, own in lemmas.items():
            spellings = spellings_in(self.campaigns, pos)
            first = spellings.by_key(sorted(own))
            further = sorted(own.difference(first.values()))
            words |= {(pos, lemma): first[spellings.key(lemma)] for lemma in further}
        return words


def withholding_releases(*campaigns: Campaign) -> list[Release]:
    """Those that withhold test labels, of the latest under each name that has their items."""
    return [release for release in latest_releases_with(*campaigns) if release.withholds_test]
