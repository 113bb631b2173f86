"""Finding a lexical sample and its words, and choosing words for one."""

from django.utils.translation import gettext as _

from annotation.campaigns.models import Campaign, Task
from annotation.campaigns.selectors.access import (
    Right,
    Standing,
    campaigns_for,
    check_task,
    standing_in,
    standing_of,
)
from annotation.core.senses.plan import Plan
from annotation.core.senses.sample import PARTS_OF_SPEECH, Lexeme, pos_named
from annotation.senses.models import Word
from huwic_base.accounts.models import User
from huwic_base.errors import BadInput, NotFound
from induction.corpus.models import Corpus


def frequency_list(corpus: Corpus, pos: str, limit: int | None = None) -> dict[str, int]:
    """The words to choose from, written as `jár.v`, the commonest first."""
    if (named := pos_named(pos)) not in PARTS_OF_SPEECH:
        raise BadInput(_("The part of speech must be a, n or v."), field="pos")
    lemmas = corpus.index.frequency_list(named, limit=limit)
    return {str(Lexeme(lemma, named)): count for lemma, count in lemmas.items()}


def sample_standing(user: User, name: str, right: Right | None = None) -> Standing:
    return standing_of(user, name, right, Task.SENSES)


def word_for(user: User, word_id: int, right: Right | None = None) -> tuple[Standing, Word]:
    words = Word.objects.filter(campaign__in=campaigns_for(user)).select_related("campaign")
    word = words.filter(pk=word_id).first()
    if word is None:
        raise NotFound(_("There is no such word."))
    standing = standing_in(user, word.campaign)
    if right:
        standing.require(right)
    return standing, word


def sample_named(name: str) -> Campaign:
    return check_task(Campaign.objects.named(name), Task.SENSES)


def plan_of(campaign: Campaign) -> Plan:
    """That of its first draw or, if it was imported, the default."""
    return Plan(**campaign.origin.get("plan", {}))
