"""A system's predictions, matched with the items of a release."""

from collections.abc import Iterable, Iterator

from annotation.core.formats.predictions import Prediction, Predictions
from annotation.core.formats.records import ItemRecord, split_in_words
from huwic_base.errors import BadFile
from huwic_base.i18n import gettext as _
from huwic_base.words import word_key


def matched(
    records: Iterable[ItemRecord], predictions: Predictions, version: int
) -> Iterator[tuple[ItemRecord, int]]:
    """Each record of release number `version`, with the place of its prediction.

    A prediction names its item by id, or else by idx, or else follows the split's order. Every item
    needs one: a system that skips the hard items would otherwise look better.
    """
    file, _column, lines = predictions
    places: dict[tuple[str, str], int] = {}
    for number, line in enumerate(lines):
        if not line.id and line.version.isdecimal() and line.version != str(version):
            cause = _(
                "these predictions are for release {theirs}, not {ours}. Score them against that "
                "one, or give each item’s id."
            )
            raise BadFile(file, cause.format(theirs=line.version[:20], ours=version))
        if line.id or line.idx:
            # Items with the same sentences share an id, and then their idx tells them apart.
            places[line.id, line.idx] = places[line.id, ""] = number
    count = 0
    for count, record in enumerate(records, 1):
        if places:
            names = (record.id, str(record.idx)), (record.id, ""), ("", str(record.idx))
            place = next((places[name] for name in names if name in places), len(lines))
        else:
            place = count - 1
        if place >= len(lines) or not lines[place].label:
            cause = _("there is no prediction for idx {idx} ({lemma}) of the {split} split.")
            raise BadFile(
                file,
                cause.format(
                    idx=record.idx, lemma=record.lemma, split=split_in_words(record.split)
                ),
            )
        _check_word(lines[place], record, file)
        yield record, place
    if not places and len(lines) != count:
        cause = _("it has {labels} labels, but there are {pairs} pairs.")
        raise BadFile(file, cause.format(labels=len(lines), pairs=count))


def _check_word(line: Prediction, record: ItemRecord, file: str) -> None:
    """An idx or a line's place fits any release of any campaign, but its word seldom does."""
    if line.word and not line.id and word_key(line.word) != word_key(record.lemma):
        cause = _(
            "the prediction for idx {idx} is of “{word}”, but that item is of “{lemma}”. Is the "
            "file for another release, or in another order?"
        )
        raise BadFile(file, cause.format(idx=record.idx, word=line.word[:60], lemma=record.lemma))
