"""The credits of the corpora that a campaign was made from."""

from msgspec import UNSET

from annotation.campaigns.models import Campaign
from annotation.core.campaigns.origins import Origin, SourceCredit
from induction.corpus.models import Corpus


def credit_of(corpus: Corpus) -> SourceCredit:
    return SourceCredit(corpus.name, corpus.licence, corpus.citation, corpus.tagger or UNSET)


def credited_origin(campaign: Campaign) -> Origin:
    """With each corpus's licence and citation as they are now, unless it has been deleted."""
    corpora = campaign.corpora.all()
    return campaign.origin.with_credits({corpus.name: credit_of(corpus) for corpus in corpora})
