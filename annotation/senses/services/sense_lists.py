"""Defining a word's senses, and changing them while people tag. No answer is ever rewritten."""

from collections.abc import Mapping, Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.campaigns.models import Campaign, CampaignState
from annotation.campaigns.services import slots
from annotation.core.formats.labels import OTHER_NAMES
from annotation.core.senses.sample import (
    MAX_NAME_LENGTH,
    MAX_SENSES,
    OTHER,
    ListedSense,
    WordWithUsages,
    as_id,
)
from annotation.core.senses.sense_table import DESCRIPTIONS, SenseLists, check_descriptions
from annotation.senses.models import SampleSense, SampleWord
from annotation.senses.selectors.sense_lists import words_without_senses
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
    slots.lock_campaign(word.campaign)
    return _create(word, ListedSense(_free_name(word, name), **descriptions))  # type: ignore[arg-type]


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
def import_senses(campaign: Campaign, lists: SenseLists) -> dict[str, int]:
    """Update the senses of the same id or name, and add the rest. Nothing is removed or emptied."""
    slots.lock_campaign(campaign)
    words = {word.lexeme: word for word in campaign.words.all()}
    if not words.keys() & lists.keys():
        raise BadInput(_("None of these words is in the campaign."))
    counts = {"added": 0, "updated": 0, "other_words": len(lists.keys() - words.keys())}
    for lexeme in words.keys() & lists.keys():
        for given in lists[lexeme]:
            if word_key(given.name) not in OTHER_NAMES:
                counts[_import_sense(words[lexeme], given)] += 1
    return counts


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
    """Retire it for new senses of one coarse group. Its usages keep it until they are retagged."""
    _lock_for_change(sense)
    if len(names) < 2:
        raise BadInput(_("Name at least two new senses."), field="names")
    if sense.merged_into_id:
        raise Refused(_("“{name}” is merged already. Restore it first.").format(name=sense))
    sense.coarse = sense.coarse or sense.name
    parts = [add_sense(sense.word, name=name, coarse=sense.coarse) for name in names]
    sense.retired = True
    _save_state(sense)
    return parts


@transaction.atomic
def retire(sense: SampleSense) -> None:
    """It is no longer offered, and its tags stay. In a draft, one that nothing uses is deleted."""
    _lock_for_change(sense)
    if sense.word.campaign.state == CampaignState.DRAFT and not _is_used(sense):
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
    slots.lock_campaign(sense.word.campaign)
    sense.refresh_from_db(fields=["retired", "merged_into", "name", "coarse"])
    if sense.is_other:
        raise Refused(_("Every word has the sense “other”, which cannot be changed."))


def _save_state(sense: SampleSense) -> None:
    sense.save(update_fields=["retired", "merged_into", "coarse"])
    campaign = sense.word.campaign
    running = campaign.state in (CampaignState.OPEN, CampaignState.PAUSED)
    if running and words_without_senses(campaign).filter(pk=sense.word_id).exists():
        raise Refused(_("This is the word’s last sense. Add another one first."))
    slots.resolve_items(campaign, campaign.items.filter(sample_item__word=sense.word_id))


def _is_used(sense: SampleSense) -> bool:
    items = sense.word.campaign.items
    return (
        sense.word.sample_items.filter(imported_labels__contains=[sense.label]).exists()
        or items.filter(decisions__label=sense.label).exists()
        or items.filter(expected=sense.label).exists()
        or sense.word.senses.filter(merged_into=sense).exists()
    )


def _import_sense(word: SampleWord, given: ListedSense) -> str:
    senses = [sense for sense in word.senses.all() if not sense.is_other]
    known = [sense for sense in senses if sense.senseid == given.id] or [
        sense for sense in senses if word_key(sense.name) == word_key(given.name)
    ]
    if not known:
        _create(word, given)
        return "added"
    edit_sense(known[0], name=given.name, **_descriptions(given))
    return "updated"


def _create(word: SampleWord, sense: ListedSense) -> SampleSense:
    check_descriptions(_descriptions(sense))
    taken = dict(word.senses.values_list("senseid", "number"))
    number = max(taken.values()) + 1
    if number > MAX_SENSES:
        raise Refused(_("A word can have up to {limit} senses.").format(limit=MAX_SENSES))
    label = as_id(f"{word.lexeme}.{number}")
    # An imported id may look like one of ours, and belong to another sense.
    ids = (as_id(sense.id)[:MAX_NAME_LENGTH], *(label + "+" * n for n in range(number + 1)))
    senseid = next(each for each in ids if each and each not in taken)
    return word.senses.create(
        number=number, label=label, senseid=senseid, name=sense.name, **_descriptions(sense)
    )


def _descriptions(sense: ListedSense) -> Mapping[str, str]:
    return {field: text for field in DESCRIPTIONS if (text := getattr(sense, field))}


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
