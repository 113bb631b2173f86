"""Keeping a campaign's credits right when a corpus goes."""

from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from annotation.campaigns.selectors.origins import credited_origin
from induction.corpus.models import Corpus


@receiver(pre_delete, sender=Corpus)
def _keep_last_credit(instance: Corpus, **_signal: Any) -> None:
    """Its licence or citation may have been corrected since the draw."""
    for campaign in instance.campaigns.all():
        campaign.origin = credited_origin(campaign)
        campaign.save(update_fields=["origin_json"])
