"""Finding a lexical sample, its words and their senses."""

from django.utils.translation import gettext as _

from annotation.campaigns.models import Campaign
from annotation.campaigns.selectors.access import (
    CampaignAccess,
    access_in,
    access_to,
    campaigns_for,
    check_task,
)
from annotation.core.campaigns.rights import Right
from annotation.core.senses.origins import SAMPLE_ORIGINS, DrawnSample, ImportedSample
from annotation.core.senses.plan import SamplePlan
from annotation.senses import TASK_NAME
from annotation.senses.models import SampleSense, SampleWord, SenseProposal
from huwic_base.accounts.models import User
from huwic_base.errors import NotFound
from induction.core.corpus.collocates import VERB


def sample_access(user: User, name: str, right: Right | None = None) -> CampaignAccess:
    access = access_to(user, name, right)
    check_task(access.campaign, TASK_NAME)
    return access


def word_for(
    user: User, word_id: int, right: Right | None = None
) -> tuple[CampaignAccess, SampleWord]:
    words = SampleWord.objects.filter(campaign__in=campaigns_for(user)).select_related("campaign")
    word = words.filter(pk=word_id).first()
    if word is None:
        raise NotFound(_("There is no such word."))
    access = access_in(user, word.campaign)
    if right:
        access.require(right)
    return access, word


def sense_for(user: User, sense_id: int, right: Right) -> tuple[CampaignAccess, SampleSense]:
    sense = SampleSense.objects.filter(pk=sense_id).first()
    if sense is None:
        raise NotFound(_("There is no such sense."))
    access, sense.word = word_for(user, sense.word_id, right)
    return access, sense


def proposal_for(user: User, proposal_id: int) -> tuple[CampaignAccess, SenseProposal]:
    proposal = SenseProposal.objects.filter(pk=proposal_id).first()
    if proposal is None:
        raise NotFound(_("This proposal has been taken or discarded meanwhile."))
    access, proposal.word = word_for(user, proposal.word_id, Right.DEFINE)
    return access, proposal


def sample_named(name: str) -> Campaign:
    return check_task(Campaign.objects.named(name), TASK_NAME)


def origin_of(campaign: Campaign) -> DrawnSample | ImportedSample:
    origin = campaign.origin
    assert isinstance(origin, SAMPLE_ORIGINS)
    return origin


def plan_of(campaign: Campaign) -> SamplePlan:
    """The plan of the sample's first draw or, if it was imported, the default one."""
    origin = campaign.origin
    return origin.plan if isinstance(origin, DrawnSample) else SamplePlan()


def joins_preverbs(campaign: Campaign) -> bool:
    """Whether further verbs get their separated preverbs. They are read like those that it has.

    Otherwise one "tűnik fel" could be a usage of both "tűnik" and "feltűnik".
    """
    return (
        origin_of(campaign).joins_preverbs
        or not campaign.words.filter(pos=VERB).exists()
        or campaign.items.filter(usages__preverb_start__isnull=False).exists()
    )


def joins_spellings(campaign: Campaign) -> bool:
    """Whether further words are drawn in all their spellings, as those drawn so far were."""
    return (
        origin_of(campaign).joins_spellings or not campaign.words.exclude(frequency=None).exists()
    )
