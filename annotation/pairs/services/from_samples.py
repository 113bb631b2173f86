"""Making a campaign of pairs from the tagged usages of a lexical sample."""

from typing import Any

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _

from annotation.campaigns.models import Campaign, Criterion
from annotation.campaigns.services.items import add_items
from annotation.core.pairs.from_samples import PairingOptions, pairs_of
from annotation.core.pairs.origins import PairedSample
from annotation.pairs import TASK_NAME
from annotation.senses.selectors.plain_words import word_of
from huwic_base.accounts.models import User
from huwic_base.errors import Refused
from huwic_base.i18n import gettext_noop
from huwic_base.jobs.models import Job
from huwic_base.jobs.services import enqueue


def launch_pairs(campaign: Campaign, *, name: str, user: User | None, **pairing: Any) -> Job:
    arguments = {
        "campaign": campaign.name,
        "name": Campaign.free_name(name),
        "pairing": msgspec.to_builtins(PairingOptions(**pairing)),
    }
    title = gettext_noop("Pairing the usages of {name}")
    return enqueue(
        "sample_pairs",
        title=title,
        subject=campaign.name,
        user=user,
        arguments=arguments,
        uses=[campaign],
    )


@transaction.atomic
def make_pairs(source: Campaign, name: str, pairing: PairingOptions) -> Campaign:
    origin = PairedSample(sample=source.name, pairing=pairing, corpora=source.origin.corpora)
    campaign = Campaign.create_named(
        name,
        task_name=TASK_NAME,
        language=source.language,
        seed=pairing.seed,
        origin=origin,
        criterion=Criterion.DICTIONARY,
    )
    campaign.corpora.set(source.corpora.all())
    drafts = (pair for word in source.words.all() for pair in pairs_of(word_of(word), pairing))
    if not add_items(campaign, drafts):
        raise Refused(
            _("No word has two usages with a sense of its own yet, so none can be paired.")
        )
    return campaign
