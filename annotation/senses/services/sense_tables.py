"""Updating a sample's senses from a table."""

from typing import Any, NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.campaigns.models import Campaign
from annotation.campaigns.services import locks
from annotation.core.formats.labels import OTHER_NAMES
from annotation.core.senses.origins import ImportedSample
from annotation.core.senses.sample import ListedSense
from annotation.core.senses.sense_table import SenseLists, descriptions_of
from annotation.senses.models import SampleSense, SampleWord
from annotation.senses.services.sense_lists import add_listed_sense, edit_sense
from huwic_base.errors import BadInput, Refused
from huwic_base.words import word_key


class Rename(NamedTuple):
    word: str
    old: str
    new: str


class _ListedAndKnown(NamedTuple):
    word: SampleWord
    given: ListedSense
    known: SampleSense | None


@transaction.atomic
def import_senses(campaign: Campaign, lists: SenseLists, *, rename: bool = False) -> dict[str, Any]:
    """Update the senses of the same id or name, and add the rest. Nothing is removed or emptied.

    An id may have come with a copied row, or from another campaign, so renaming must be asked for.
    """
    locks.lock_campaign(campaign)
    if not rename and (renames := renames_by(campaign, lists)):
        message = _(
            "This table would rename senses, with all their tags: {renames}. To do that, import "
            "it with the option “rename”. If they are new senses, empty their ids."
        )
        listed = "; ".join(f"{each.word}: {each.old} → {each.new}" for each in renames)
        raise Refused(message.format(renames=listed))
    matches = _matches(campaign, lists)
    for _word, given, known in matches:
        if known:
            edit_sense(known, name=given.name, **descriptions_of(given))
    new = [add_listed_sense(word, given) for word, given, known in matches if not known]
    others = lists.keys() - {word.lexeme for word in campaign.words.all()}
    return {
        "added": len(new),
        "updated": len(matches) - len(new),
        "not_offered": sum(not known.is_offered for _word, _given, known in matches if known),
        "other_words": len(others),
        "words_left_out": sorted(map(str, others)),
    }


def renames_by(campaign: Campaign, lists: SenseLists) -> list[Rename]:
    """What importing would rename. A sense from Senseval files has only its id for a name yet."""
    is_imported = isinstance(campaign.origin, ImportedSample)
    return [
        Rename(word.name, known.name, given.name)
        for word, given, known in _matches(campaign, lists)
        if known and word_key(known.name) != word_key(given.name)
        if not (is_imported and known.name == known.senseid)
    ]


def _matches(campaign: Campaign, lists: SenseLists) -> list[_ListedAndKnown]:
    words = [word for word in campaign.words.all() if word.lexeme in lists]
    if not words:
        raise BadInput(_("None of these words is in the campaign."))
    return [match for word in words for match in _matches_in(word, lists[word.lexeme])]


def _matches_in(word: SampleWord, listed: list[ListedSense]) -> list[_ListedAndKnown]:
    """Each row with the sense that it names, as the senses stood before any row was read."""
    by_id = {sense.senseid: sense for sense in word.senses.all() if not sense.is_other}
    by_name = {word_key(sense.name): sense for sense in by_id.values()}
    matches, ids = [], {given.id for given in listed}
    for given in listed:
        known, namesake = by_id.get(given.id), by_name.get(word_key(given.name))
        if known and namesake and known != namesake:
            message = _(
                "{word}: “{name}” has the id {id} in the table, but here that is the id of "
                "“{other}”. Empty the column “id” to match the senses by their names."
            )
            raise BadInput(message.format(word=word, name=given.name, id=given.id, other=known))
        if not known and namesake and namesake.senseid not in ids:
            known = namesake
        if word_key(given.name) not in OTHER_NAMES:
            matches.append(_ListedAndKnown(word, given, known))
    return matches
