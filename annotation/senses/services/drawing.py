"""Drawing a corpus's usages into a campaign of sense tagging, new or under way."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import msgspec
from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _
from msgspec.structs import asdict, replace

from annotation.campaigns.models import Campaign, CampaignState
from annotation.campaigns.selectors.origins import credit_of
from annotation.campaigns.services.items import check_takes_items
from annotation.campaigns.services.locks import lock_preparation
from annotation.core.formats.labels import OTHER_NAMES
from annotation.core.senses.origins import AddedWords, DrawnSample
from annotation.core.senses.plan import MAX_WORDS, SamplePlan
from annotation.core.senses.sample import (
    MAX_LEMMA_LENGTH,
    Lexeme,
    ListedSense,
    ProposedSense,
    WordWithUsages,
    parse_lexeme,
)
from annotation.core.senses.sense_table import SenseLists, respelt
from annotation.senses import TASK_NAME
from annotation.senses.selectors.inventories import open_senses_in, sense_lists_in
from annotation.senses.selectors.samples import joins_preverbs, joins_spellings, origin_of, plan_of
from annotation.senses.services.proposals import Classifier, propose
from annotation.senses.services.sense_tables import import_senses
from annotation.senses.services.storing import store_words
from huwic_base.accounts.models import User
from huwic_base.errors import BadInput
from huwic_base.i18n import gettext_noop
from huwic_base.jobs.models import Job
from huwic_base.jobs.services import enqueue
from huwic_base.options import check_length
from huwic_base.progress import Progress
from huwic_base.spool import spool_in
from huwic_base.words import word_key
from induction.core.corpus.collocates import VERB
from induction.core.corpus.spellings import Spellings
from induction.corpus.models import Corpus
from induction.review.models import Inventory
from induction.vectors.models import Vectors


class DrawRequest(NamedTuple):
    """The words to draw, with their senses, and where usages and proposed senses come from."""

    corpus: Corpus
    lists: SenseLists
    plan: SamplePlan
    inventory: Inventory | None
    classify: Classifier


def launch_draw(
    *,
    name: str,
    corpus: Corpus,
    words: Sequence[str] = (),
    senses: SenseLists | None = None,
    inventory: Inventory | None = None,
    vectors: Vectors | None = None,
    user: User | None,
    **plan: int,
) -> Job:
    """Without `words`, they are those that have senses in the table or the inventory."""
    name, spellings = Campaign.free_name(name), _spellings(corpus.language, inventory)
    lists, left_out = _chosen(words, senses, inventory, spellings)
    _check_spelt_once(lists, spellings)
    arguments = {
        "name": name,
        "words": list(lists.items()),
        "left_out": left_out,
        "plan": SamplePlan(**plan),
    }
    return _enqueue("draw_sample", name, user, arguments, corpus, inventory, vectors)


def launch_addition(
    campaign: Campaign,
    *,
    corpus: Corpus,
    words: Sequence[str] = (),
    senses: SenseLists | None = None,
    inventory: Inventory | None = None,
    vectors: Vectors | None = None,
    user: User | None,
    **plan: int,
) -> Job:
    """As `launch_draw`, of the words that the campaign lacks, and by default with its own plan."""
    if corpus.language != campaign.language:
        message = _("The corpus “{corpus}” is not in the language of “{campaign}”.")
        raise BadInput(message.format(corpus=corpus, campaign=campaign), field="corpus")
    present = [word.lexeme for word in campaign.words.all()]
    spellings = _spellings_in(campaign, inventory)
    lists, left_out = _chosen(words, senses, inventory, spellings, present)
    _check_addable(campaign, lists, inventory)
    arguments = {
        "campaign": campaign.name,
        "words": list(lists.items()),
        "left_out": left_out,
        "plan": SamplePlan(**asdict(plan_of(campaign)) | plan),
    }
    return _enqueue(
        "add_words", campaign.name, user, arguments, corpus, inventory, vectors, campaign
    )


def _enqueue(
    kind: str,
    name: str,
    user: User | None,
    arguments: dict[str, Any],
    corpus: Corpus,
    inventory: Inventory | None,
    vectors: Vectors | None,
    campaign: Campaign | None = None,
) -> Job:
    vectors = vectors or (inventory.vectors if inventory else None)
    sources = {"corpus": corpus, "inventory": inventory, "vectors": vectors}
    names = {key: each.name for key, each in sources.items() if each}
    title = gettext_noop("Drawing usages for {name}")
    stored = msgspec.to_builtins(arguments | names)
    uses = [corpus, inventory, vectors, campaign]
    return enqueue(kind, title=title, subject=name, user=user, arguments=stored, uses=uses)


@transaction.atomic
def draw_sample(name: str, wanted: DrawRequest, progress: Progress) -> Campaign:
    corpus, plan = wanted.corpus, wanted.plan
    origin = DrawnSample(
        corpora=(credit_of(corpus),), plan=plan, joins_preverbs=True, joins_spellings=True
    )
    campaign = Campaign.create_named(
        name, task_name=TASK_NAME, origin=origin, language=corpus.language, seed=plan.seed
    )
    campaign.corpora.add(corpus)
    _draw_into(campaign, wanted, progress)
    return campaign


@transaction.atomic
def add_words(campaign: Campaign, wanted: DrawRequest, progress: Progress) -> None:
    """Each word gets the usages that it would have got in a first draw with this plan."""
    corpus, lists, plan = wanted.corpus, wanted.lists, wanted.plan
    lock_preparation(campaign)
    campaign.refresh_from_db()
    _check_addable(campaign, lists, wanted.inventory)
    joined, in_all_spellings = joins_preverbs(campaign), joins_spellings(campaign)
    if not joined and any(lexeme.pos == VERB for lexeme in lists):
        progress.log(_("As in the sample’s other verbs, separated preverbs are not joined."))
    if not in_all_spellings:
        progress.log(_("As in the sample’s other words, other spellings are not drawn."))
    _draw_into(campaign, wanted, progress)
    _check_senses_given(campaign, lists)  # It may have been opened meanwhile.
    origin = origin_of(campaign)
    if not campaign.corpora.contains(corpus):
        campaign.corpora.add(corpus)
        origin = replace(origin, corpora=(*origin.corpora, credit_of(corpus)))
    addition = AddedWords(corpus=corpus.name, words=tuple(map(str, lists)), **asdict(plan))
    additions = (*origin.additions, addition)
    campaign.origin = replace(
        origin, additions=additions, joins_preverbs=joined, joins_spellings=in_all_spellings
    )
    campaign.save(update_fields=["origin_json"])


def _chosen(
    words: Sequence[str],
    senses: SenseLists | None,
    inventory: Inventory | None,
    spellings: Spellings | None,
    present: Sequence[Lexeme] = (),
) -> tuple[SenseLists, list[str]]:
    """The words to draw with their senses, and the table's words that are left out.

    If none is named, they are all that have senses and are not `present` in the campaign.
    """
    named = list(dict.fromkeys(map(parse_lexeme, words)))
    table, accepted = senses or {}, sense_lists_in(inventory) if inventory else {}
    if spellings:
        table = respelt(table, [*named, *present], spellings)
        accepted = respelt(accepted, [*named, *present, *table], spellings)
    lists = accepted | table
    lexemes = named or [each for each in lists if each not in present]
    if lists and not lexemes:
        raise BadInput(_("The campaign has all of these words already."), field="words")
    if not 0 < len(lexemes) <= MAX_WORDS:
        raise BadInput(_("Choose from 1 to {limit} words.").format(limit=MAX_WORDS), field="words")
    for lexeme in lexemes:
        check_length("word", lexeme.lemma, MAX_LEMMA_LENGTH)
    left_out = sorted(map(str, table.keys() - {*lexemes, *present}))
    return {lexeme: lists.get(lexeme, []) for lexeme in lexemes}, left_out


def _spellings(language: str, inventory: Inventory | None) -> Spellings:
    return Spellings(language, inventory.spellings.rulings if inventory else None)


def _spellings_in(campaign: Campaign, inventory: Inventory | None) -> Spellings | None:
    """None for an older sample, in which each spelling is a word by itself."""
    return _spellings(campaign.language, inventory) if joins_spellings(campaign) else None


def _check_spelt_once(
    lexemes: Iterable[Lexeme], spellings: Spellings, present: Iterable[Lexeme] = ()
) -> None:
    """Two spellings of a word would be drawn from the same usages."""
    seen = {(spellings.key(each.lemma), each.pos): each for each in present}
    for lexeme in lexemes:
        if (first := seen.setdefault((spellings.key(lexeme.lemma), lexeme.pos), lexeme)) != lexeme:
            message = _("{first} and {second} are spellings of one word. Leave {second} out.")
            raise BadInput(message.format(first=first, second=lexeme), field="words")


def _check_addable(campaign: Campaign, lists: SenseLists, inventory: Inventory | None) -> None:
    check_takes_items(campaign)
    if present := ", ".join(str(word) for word in campaign.words.all() if word.lexeme in lists):
        raise BadInput(_("The campaign has {words} already.").format(words=present), field="words")
    if spellings := _spellings_in(campaign, inventory):
        _check_spelt_once(lists, spellings, [word.lexeme for word in campaign.words.all()])
    if campaign.words.exclude(frequency=None).count() + len(lists) > MAX_WORDS:
        message = _("A sample can have up to {limit} drawn words.")
        raise BadInput(message.format(limit=MAX_WORDS), field="words")
    _check_senses_given(campaign, lists)


def _lacks_senses(senses: Iterable[ListedSense]) -> bool:
    return all(word_key(sense.name) in OTHER_NAMES for sense in senses)


def _check_senses_given(campaign: Campaign, lists: SenseLists) -> None:
    bare = [str(lexeme) for lexeme, senses in lists.items() if _lacks_senses(senses)]
    if bare and campaign.state != CampaignState.DRAFT:
        message = _("The campaign has opened, so bring the senses of {words} in a table.")
        raise BadInput(message.format(words=", ".join(bare)), field="senses")


def _draw_into(campaign: Campaign, wanted: DrawRequest, progress: Progress) -> None:
    from annotation.core.senses.drawing import draw

    corpus, lists, plan, inventory, classify = wanted
    proposals = {
        lexeme: open_senses_in(inventory, lexeme) if inventory else []
        for lexeme, senses in lists.items()
        if _lacks_senses(senses)
    }
    unproposed = [lexeme for lexeme, senses in proposals.items() if not senses]
    classed = classify(list(lists) if plan.spread else unproposed)
    proposals |= {each: list(map(ProposedSense, classed[each].senses)) for each in unproposed}

    spellings, joined = _spellings_in(campaign, inventory), joins_preverbs(campaign)
    words = draw(corpus.index, corpus.name, list(lists), plan, progress, classed, joined, spellings)
    # Storing locks the campaign until the transaction ends, so every word is drawn first.
    decode = msgspec.msgpack.Decoder(WordWithUsages).decode
    with spool_in(settings.WORK_FOLDER) as spool:
        for word in words:
            spool.append(msgspec.msgpack.encode(word))
        progress.stage(_("Storing the items"), len(spool))
        store_words(campaign, (decode(spool[place]) for place in range(len(spool))), progress)
    import_senses(campaign, lists)
    for lexeme, senses in proposals.items():
        propose(campaign.words.get(lemma=lexeme.lemma, pos=lexeme.pos), senses)
        if not senses:
            progress.log(_("{word} has too few collocates to propose senses.").format(word=lexeme))
