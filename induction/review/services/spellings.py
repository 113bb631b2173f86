"""Joining and parting spellings. No entry is rewritten, so a ruling can always be taken back."""

from django.db import transaction
from django.utils.translation import gettext as _
from msgspec.structs import replace

from huwic_base.accounts.models import User
from huwic_base.errors import BadInput, Refused
from huwic_base.progress import SILENT, Progress
from induction.core.review.spellings import SpellingRuling
from induction.core.review.values import typed_word
from induction.review.models import Inventory
from induction.review.services.entries import attribution_of, lock_all, lock_inventory, reassess


def checked_ruling(spelling: str, same_as: str | None) -> SpellingRuling:
    """The ruling that was typed. Raises `BadInput` unless it names one word, or two that differ."""
    message = _("Type the word's base form.")
    spelling = typed_word(spelling, message, field="spelling")
    if same_as is not None:
        same_as = typed_word(same_as, message, field="same_as")
    if same_as == spelling:
        raise BadInput(_("Type two different spellings."), field="same_as")
    return SpellingRuling(spelling, same_as)


@transaction.atomic
def rule_on_spelling(
    *,
    inventory: Inventory,
    spelling: str,
    same_as: str | None,
    user: User | None,
    progress: Progress = SILENT,
) -> SpellingRuling:
    """Joins the spelling to the word `same_as`, or parts it from all others if that is None.

    Another ruling on the spelling must be taken back first.
    """
    typed = checked_ruling(spelling, same_as)
    rulings = _locked_rulings(inventory)
    ruling = rulings.get(typed.spelling)
    if ruling is None:
        ruling = rulings[typed.spelling] = replace(typed, attribution=attribution_of(user))
        _save(inventory, rulings, progress)
    elif ruling.same_as != typed.same_as:
        raise Refused(
            _("Take back the earlier ruling first: {ruling}").format(ruling=ruling.describe())
        )
    return ruling


@transaction.atomic
def withdraw_ruling(*, inventory: Inventory, spelling: str, progress: Progress = SILENT) -> None:
    """Leaves the spelling to the language's rules again."""
    rulings = _locked_rulings(inventory)
    if rulings.pop(checked_ruling(spelling, None).spelling, None):
        _save(inventory, rulings, progress)


def _locked_rulings(inventory: Inventory) -> dict[str, SpellingRuling]:
    return {ruling.spelling: ruling for ruling in lock_inventory(inventory).spelling_rulings}


def _save(inventory: Inventory, rulings: dict[str, SpellingRuling], progress: Progress) -> None:
    inventory.set_spelling_rulings(rulings.values())
    inventory.save(update_fields=["ruled_spellings"])
    reassess(inventory, lock_all(inventory), progress)
