"""What a release of a lexical sample would be made of now. Callers check `Right.RELEASE`."""

from django.db.models import Count, Q

from annotation.campaigns.models import Campaign, Purpose
from annotation.core.campaigns.resolution import AWAITING_RETAGGING, Resolution


def sample_outlook(campaign: Campaign) -> dict[str, int]:
    is_data = Q(purpose=Purpose.DATA)
    dropped, waiting = Q(resolution=Resolution.DROPPED), Q(resolution__in=AWAITING_RETAGGING)
    held = is_data & ~dropped & ~waiting
    untagged = held & Q(final_label="")
    return campaign.items.aggregate(
        items=Count("pk", held),
        words=Count("sample_item__word", held, distinct=True),
        tagged=Count("pk", held & ~Q(final_label="")),
        kept_unannotated=Count("pk", untagged & Q(resolution=Resolution.UNANNOTATED)),
        unfinished=Count("pk", untagged & ~Q(resolution=Resolution.UNANNOTATED)),
        awaiting_retagging=Count("pk", is_data & waiting),
        dropped=Count("pk", is_data & dropped),
        set_aside=Count("pk", ~is_data),
    )
