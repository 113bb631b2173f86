"""Setting items aside for training or as hidden gold."""

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.campaigns.models import CampaignState, Item, Purpose
from annotation.campaigns.models.answers import MAX_NOTE_LENGTH
from annotation.campaigns.selectors.choices import check_label, final_choices
from annotation.campaigns.services import slots
from huwic_base.errors import BadInput, Refused
from huwic_base.options import check_length


@transaction.atomic
def set_purpose(item: Item, *, purpose: str, expected: str = "", explanation: str = "") -> None:
    check_length("explanation", explanation, MAX_NOTE_LENGTH)
    campaign = item.campaign
    slots.lock_campaign(campaign)
    item.refresh_from_db()
    if campaign.state == CampaignState.CLOSED:
        raise Refused(_("This campaign is closed, so its items are final."))
    if purpose != item.purpose:
        if item.is_frozen or item.assignments.answered().exists():
            raise Refused(_("This item has been labelled, so its purpose cannot change."))
        campaign.members.update(trained=False)  # before slots, as `next_assignment` locks them
        item.assignments.all().delete()
    if purpose == Purpose.DATA:
        expected = explanation = ""
    elif not expected:
        raise BadInput(_("Say which answer is the right one."), field="expected")
    else:
        check_label(expected, final_choices(campaign, item))
    item.purpose, item.expected, item.explanation = Purpose(purpose), expected, explanation
    item.save(update_fields=["purpose", "expected", "explanation"])
    slots.update_slots(campaign, range(item.ordinal, item.ordinal + 1))
