"""The answers that fresh annotators gave to samples of a release."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import nan

from annotation.campaigns.models import Campaign
from annotation.campaigns.selectors.access import access_in
from annotation.core.campaigns.abstentions import ABSTENTIONS
from annotation.core.campaigns.origins import Ceiling
from annotation.core.campaigns.rights import Right
from annotation.core.systems.items import Contestant, RowKind, ScoredItem
from annotation.releases.models import Release
from huwic_base.accounts.models import User


def ceilings_of(
    release: Release, items: Sequence[ScoredItem], user: User | None
) -> Iterator[Contestant]:
    """Those whose accuracy the user may read on their Agreement tabs. A command reads all."""
    for campaign in Campaign.objects.filter(released_campaign=release.campaign):
        origin = campaign.origin
        is_ours = isinstance(origin, Ceiling) and origin.ceiling_of == str(release)
        if is_ours and (user is None or _sees_accuracy(user, campaign)):
            yield _contestant(campaign, items)


def _sees_accuracy(user: User, campaign: Campaign) -> bool:
    access = access_in(user, campaign)
    return access.has(Right.SEE_RESULTS) and access.sees_presupposed


def _contestant(campaign: Campaign, items: Sequence[ScoredItem]) -> Contestant:
    labels, votes = {item.name: item.labels for item in items}, campaign.task.votes(campaign)
    given = campaign.assignments.independent().exclude(label__in=ABSTENTIONS)
    answers, right = Counter[str](), Counter[str]()
    for name, label in given.values_list("item__external_id", "label"):
        answers[name] += 1
        right[name] += votes.get(label, label) in labels.get(name, ())
    shares = [right[name] / answers[name] if answers[name] else nan for name in labels]
    counts = [answers[name] for name in labels]
    return Contestant(RowKind.HUMAN, campaign.name, campaign.name, shares, counts)
