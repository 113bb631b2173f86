"""Adding a run's candidates to an entry without touching what people have decided."""

from collections.abc import Iterable

from induction.core.classes.candidates import CandidateSense
from induction.core.corpus.spellings import Spellings
from induction.core.review.entries import Entry, Sense, listed_in, next_id


def with_candidates(
    entry: Entry, candidates: Iterable[CandidateSense], origin: str, spellings: Spellings
) -> Entry:
    """The entry with a new open sense for each candidate that has nouns it has never listed.

    A noun that was rejected, dropped or given a sense is not proposed again, in any spelling.
    Existing senses stay as they are, even if a candidate has the same near-synonyms: a linguist
    merges the two.
    """
    seen = set(map(spellings.key, listed_in(entry.senses)))
    first_id = next_id(entry.senses)
    added: list[Sense] = []
    for candidate in candidates:
        if nouns := tuple(noun for noun in candidate.nouns if spellings.key(noun) not in seen):
            added.append(Sense(first_id + len(added), candidate.members, nouns, origin=origin))
    return entry.with_senses(*added)
