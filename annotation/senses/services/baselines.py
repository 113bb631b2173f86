"""Measuring the baselines of a tagged lexical sample."""

from django.utils.translation import gettext as _

from annotation.campaigns.models import Campaign
from annotation.senses.selectors.results import words_to_score
from huwic_base.accounts.models import User
from huwic_base.errors import Refused
from huwic_base.i18n import gettext_noop
from huwic_base.jobs.models import Job
from huwic_base.jobs.services import enqueue


def launch_baselines(campaign: Campaign, *, user: User | None) -> Job:
    if not words_to_score(campaign):
        if campaign.words.filter(sample_items__is_spread=True).exists():
            raise Refused(
                _("No word has two tagged random usages, and the baselines use no others.")
            )
        raise Refused(_("No word has two tagged usages yet, so there is nothing to learn from."))
    title = gettext_noop("Baselines of {name}")
    arguments = {"campaign": campaign.name}
    return enqueue(
        "baselines",
        title=title,
        subject=campaign.name,
        user=user,
        arguments=arguments,
        uses=[campaign],
    )
