"""Adding a run's candidates to an entry without touching what people have decided."""

from collections.abc import Iterable

from induction.core.classes.candidates import CandidateSense
from induction.core.review.entries import Entry, Sense, next_id
from induction.core.review.values import without


def with_candidates(entry: Entry, candidates: Iterable[CandidateSense], origin: str) -> Entry:
    """The entry with a new open sense for each candidate that has nouns it has never listed.

    A noun that was rejected, dropped or given a sense is not proposed again. Existing senses stay
    as they are, even if a candidate has the same near-synonyms: a linguist merges the two.
    """
    seen = {noun for sense in entry.senses for noun in sense.nouns + sense.dropped}
    first_id = next_id(entry.senses)
    added: list[Sense] = []
    for candidate in candidates:
        if nouns := without(candidate.nouns, seen.intersection(candidate.nouns)):
            added.append(Sense(first_id + len(added), candidate.members, nouns, origin=origin))
    return entry.with_senses(*added)
