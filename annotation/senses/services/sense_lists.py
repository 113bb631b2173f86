"""Defining a word's senses, and changing them while people tag. No answer is ever rewritten."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.campaigns.models import RUNNING, Campaign, CampaignState
from annotation.campaigns.services import locks
from annotation.core.formats.labels import OTHER_NAMES
from annotation.core.senses.sample import (
    MAX_NAME_LENGTH,
    MAX_SENSES,
    OTHER,
    ListedSense,
    WordWithUsages,
    as_id,
)
from annotation.core.senses.sense_table import check_descriptions, descriptions_of
from annotation.senses.models import SampleSense, SampleWord
from annotation.senses.selectors.sense_lists import changes_in, items_of, words_without_senses
from annotation.senses.services.retagging import follow_senses
from huwic_base.errors import BadInput, Refused
from huwic_base.words import word_key


def add_word(campaign: Campaign, word: WordWithUsages) -> SampleWord:
    row = campaign.words.create(
        lemma=word.lexeme.lemma, pos=word.lexeme.pos, name=word.name, frequency=word.frequency
    )
    row.senses.create(number=0, label=as_id(f"{row.lexeme}.other"), senseid=OTHER, name="other")
    for sense in word.senses:
        _create(row, sense)
    return row


@transaction.atomic
def add_sense(word: SampleWord, *, name: str, **descriptions: str) -> SampleSense:
    locks.lock_campaign(word.campaign)
    return add_listed_sense(word, ListedSense(_free_name(word, name), **descriptions))  # type: ignore[arg-type]


def add_listed_sense(word: SampleWord, sense: ListedSense) -> SampleSense:
    """Once tagging has begun, a second look at "other" is offered. The campaign must be locked."""
    begun = Q(final_label__gt="") | Q(assignments__answered_at__isnull=False)
    if not items_of(word).filter(begun).exists():
        return _create(word, sense)
    word.offers_second_look = True
    word.save(update_fields=["offers_second_look"])
    return _create(word, sense, added_at=timezone.now())


@transaction.atomic
def edit_sense(sense: SampleSense, **changes: str) -> None:
    """Change a sense's name or descriptions."""
    _lock_for_change(sense)
    check_descriptions({key: text for key, text in changes.items() if text != getattr(sense, key)})
    if "name" in changes:
        changes["name"] = _free_name(sense.word, changes["name"], but=sense)
    for field, value in changes.items():
        setattr(sense, field, value)
    sense.save(update_fields=changes)


@transaction.atomic
def merge(source: SampleSense, target: SampleSense) -> None:
    """From now on the source's answers count as the target's. `restore` undoes it."""
    _lock_for_change(source)
    target.refresh_from_db()
    check_mergeable(source, target)
    source.merged_into = target
    _save_state(source)


def check_mergeable(source: SampleSense, target: SampleSense) -> None:
    if source.merged_into_id not in (None, target.pk):
        raise Refused(_("“{name}” is merged already. Restore it first.").format(name=source))
    if target == source or target.word_id != source.word_id or not target.is_offered:
        raise BadInput(_("Choose another sense of this word that is in use."), field="target")


@transaction.atomic
def split(sense: SampleSense, names: Sequence[str]) -> list[SampleSense]:
    """Retire it for new senses of one coarse group. Its usages wait to be retagged."""
    _lock_for_change(sense)
    if len(names) < 2:
        raise BadInput(_("Name at least two new senses."), field="names")
    if sense.merged_into_id:
        raise Refused(_("“{name}” is merged already. Restore it first.").format(name=sense))
    sense.coarse = sense.coarse or sense.name
    listed = (ListedSense(_free_name(sense.word, name), coarse=sense.coarse) for name in names)
    parts = [_create(sense.word, part, split_from=sense) for part in listed]
    sense.retired = True
    _save_state(sense)
    return parts


@transaction.atomic
def retire(sense: SampleSense) -> None:
    """Its usages wait to be retagged. In a draft, a sense that nothing uses is deleted."""
    _lock_for_change(sense)
    if is_deletable(sense):
        sense.delete()
    else:
        sense.retired = True
        _save_state(sense)


@transaction.atomic
def restore(sense: SampleSense) -> None:
    """Offer a merged or retired sense again, with the answers that it had."""
    _lock_for_change(sense)
    sense.retired, sense.merged_into = False, None
    _save_state(sense)


def _lock_for_change(sense: SampleSense) -> None:
    locks.lock_campaign(sense.word.campaign)
    sense.refresh_from_db(fields=["retired", "merged_into", "name", "coarse"])
    if sense.is_other:
        raise Refused(_("Every word has the sense “other”, which cannot be changed."))


def _save_state(sense: SampleSense) -> None:
    withdrawn_before = changes_in(sense.word.senses.all()).withdrawn
    sense.save(update_fields=["retired", "merged_into", "coarse"])
    campaign = sense.word.campaign
    running = campaign.state in RUNNING
    if running and words_without_senses(campaign).filter(pk=sense.word_id).exists():
        raise Refused(_("This is the word’s last sense. Add another one first."))
    follow_senses(sense.word, withdrawn_before)


def is_deletable(sense: SampleSense) -> bool:
    """Whether it is a draft's, and nothing uses it."""
    items = sense.word.campaign.items
    return sense.word.campaign.state == CampaignState.DRAFT and not (
        sense.word.sample_items.filter(imported_labels__contains=[sense.label]).exists()
        or items.filter(decisions__label=sense.label).exists()
        or items.filter(expected=sense.label).exists()
        or sense.word.senses.filter(merged_into=sense).exists()
    )


def _create(word: SampleWord, sense: ListedSense, **history: object) -> SampleSense:
    check_descriptions(descriptions_of(sense))
    taken = dict(word.senses.values_list("senseid", "number"))
    number = max(taken.values()) + 1
    if number > MAX_SENSES:
        raise Refused(_("A word can have up to {limit} senses.").format(limit=MAX_SENSES))
    label = as_id(f"{word.lexeme}.{number}")
    # An imported id may look like one of ours, and belong to another sense.
    ids = (as_id(sense.id)[:MAX_NAME_LENGTH], *(label + "+" * n for n in range(number + 1)))
    senseid = next(each for each in ids if each and each not in taken)
    return word.senses.create(
        number=number,
        label=label,
        senseid=senseid,
        name=sense.name,
        **descriptions_of(sense),
        **history,
    )


def _free_name(word: SampleWord, name: str, but: SampleSense | None = None) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        message = _("A sense needs a name of up to {limit} characters.")
        raise BadInput(message.format(limit=MAX_NAME_LENGTH), field="name")
    taken = [word_key(sense.name) for sense in word.senses.all() if sense != but]
    if word_key(name) in (*taken, *OTHER_NAMES):
        message = _("{word} already has a sense named “{name}”.")
        raise BadInput(message.format(word=word, name=name), field="name")
    return name
