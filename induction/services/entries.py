"""Storing entries, with their history and with the columns that the queue reads."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from django.utils import timezone

from huwic_base.accounts.models import User
from huwic_base.words import search_key
from induction.core.review.changes import Change
from induction.core.review.edits.base import Desk
from induction.core.review.entries import Entry, Signature
from induction.core.review.evidence import SENSES_AT_ONCE
from induction.core.review.history import Step
from induction.core.review.promise import promise
from induction.core.review.rules import Rule, assess
from induction.core.review.word_classes import likely_class
from induction.models import Adjective, Inventory, Revision
from induction.selectors.inventories import sources_of

ASSESSED_AT_ONCE = 500
_CHANGING = [
    *("run", "content", "appraised", "version", "reviewer", "promise", "frequency", "state"),
    *("word_class", "findings", "sense_count", "noun_count", "passes_rules"),
]


def desk_of(inventory: Inventory, user: User | None) -> Desk:
    now = timezone.now().isoformat(timespec="seconds")
    return Desk(Signature(user.username if user else "", now), frozenset(inventory.vague_nouns))


def lock_all(inventory: Inventory) -> list[Adjective]:
    """Keep out new adjectives and edits until the transaction ends."""
    Inventory.objects.select_for_update(no_key=True).get(pk=inventory.pk)
    return list(inventory.adjectives.select_for_update().order_by("pk"))


def new_adjective(inventory: Inventory, entry: Entry) -> Adjective:
    lemma = entry.adjective
    row = Adjective(inventory=inventory, lemma=lemma, search_key=search_key(lemma))
    row.set_entry(entry, frozenset(inventory.vague_nouns))
    return row


def revise(row: Adjective, entry: Entry, user: User | None, **how: Any) -> Revision:
    """Put a new entry on a locked row. `store` saves the row and the revision."""
    difference = msgspec.to_builtins(Change.between(row.entry, entry))
    row.set_entry(entry, frozenset(row.inventory.vague_nouns))
    row.version += 1
    return Revision(adjective=row, version=row.version, author=user, difference=difference, **how)


def restore_history(row: Adjective, steps: Iterable[Step]) -> list[Revision]:
    """Give a new row the history that it had elsewhere. `store` saves both."""
    revisions = [
        Revision(
            adjective=row,
            version=version,
            imported_author=step.by,
            created_at=step.at,
            difference=msgspec.to_builtins(step.change),
            edit=msgspec.to_builtins(step.edit),
            undoes=step.undoes,
        )
        for version, step in enumerate(steps, start=1)
    ]
    row.version = len(revisions)
    return revisions


def store(
    inventory: Inventory,
    rows: Sequence[Adjective],
    revisions: Iterable[Revision] = (),
    *,
    rank: bool = False,
) -> None:
    """Assess and save new or locked rows. `rank` also gives them a new place in the queue."""
    sources = sources_of(inventory)
    for start in range(0, len(rows), ASSESSED_AT_ONCE):
        part = rows[start : start + ASSESSED_AT_ONCE]
        lemmas = [row.lemma for row in part]
        compared = {row.lemma: row.entry.live[:SENSES_AT_ONCE] for row in part}
        evidence = sources.evidence(lemmas, [s for senses in compared.values() for s in senses])
        frequencies = sources.adjective_freq(lemmas)
        for row in part:
            entry = row.entry
            found = entry.ruling or likely_class(entry, inventory.language, evidence.name_share)
            row.word_class = found.word_class.value if found else ""
            row.findings = list(
                map(str, assess(entry, compared[row.lemma], evidence).rules_against)
            )
            row.frequency = frequencies[row.lemma]
            if rank:
                row.promise = promise(
                    entry,
                    sources.vague_nouns,
                    confidence=row.appraisal.confidence,
                    in_class=bool(found),
                    unsupported=Rule.UNSUPPORTED in row.findings,
                )
        # An upsert, because bulk_update's CASE expressions take seconds for a thousand rows.
        Adjective.objects.bulk_create(
            part,
            update_conflicts=True,
            unique_fields=["inventory", "lemma"],
            update_fields=_CHANGING,
        )
    Revision.objects.bulk_create(revisions, batch_size=ASSESSED_AT_ONCE)
