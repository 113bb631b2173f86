"""Storing entries, with their history and with the columns that the queue reads."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

import msgspec
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from huwic_base.accounts.models import User
from huwic_base.progress import SILENT, Progress
from huwic_base.words import search_key
from induction.core.review.edits.base import EditContext
from induction.core.review.entries import Attribution, Entry, EntryState
from induction.core.review.evidence import EvidenceSources
from induction.core.review.history import Change, HistoryStep
from induction.core.review.priority import queue_priority
from induction.core.review.rules import Rule, rules_against
from induction.core.review.vague import in_relations_of
from induction.core.review.word_classes import likely_class
from induction.corpus.selectors.indexes import stored_index
from induction.review.models import Adjective, Inventory, Revision
from induction.review.selectors.evidence import IndexOf, evidence_sources
from induction.review.selectors.history import with_edited_senses
from induction.review.services.suggestions import mark_suggestions

ASSESSED_AT_ONCE = 500
_CHANGING = [
    *("run", "content", "appraised", "version", "reviewer", "promise", "frequency", "state"),
    *("word_class", "findings", "sense_count", "noun_count", "passes_rules"),
]


class Draft(NamedTuple):
    """A new or locked row and the steps that it gains, for `store` to save."""

    row: Adjective
    revisions: Sequence[Revision] = ()


def attribution_of(user: User | None) -> Attribution:
    return Attribution(user.username if user else "", timezone.now().isoformat(timespec="seconds"))


def edit_context(inventory: Inventory, user: User | None) -> EditContext:
    @cache
    def counts_of(word: str) -> Mapping[str, int]:
        return evidence_sources(inventory).evidence([word], []).all_counts(word)

    vague_nouns = frozenset(inventory.vague_nouns)
    return EditContext(
        attribution_of(user), vague_nouns, inventory.spellings, inventory.pos, counts_of
    )


def lock_inventory(inventory: Inventory) -> Inventory:
    """Locks it against new words and other changes to the whole. Gives it as it is now."""
    return Inventory.objects.select_for_update(no_key=True).get(pk=inventory.pk)


def lock_all(inventory: Inventory) -> Iterator[Adjective]:
    """Locks the inventory, and yields its rows, locking each."""
    lock_inventory(inventory)
    return locked(inventory.adjectives.all())


def locked(rows: QuerySet[Adjective]) -> Iterator[Adjective]:
    """Yields the rows, locking each. The order is fixed, so two bulk actions cannot deadlock."""
    return rows.select_for_update(of=["self"]).order_by("pk").iterator(ASSESSED_AT_ONCE)


def new_adjective(inventory: Inventory, entry: Entry) -> Adjective:
    lemma = entry.adjective
    row = Adjective(inventory=inventory, lemma=lemma, search_key=search_key(lemma))
    row.set_entry(entry)
    return row


def revise(row: Adjective, entry: Entry, user: User | None, **how: Any) -> Draft:
    """Gives a locked row a new entry and a revision, unsaved. `how` are fields of the revision."""
    difference = msgspec.to_builtins(Change.between(row.entry, entry))
    row.set_entry(entry)
    row.version += 1
    step = Revision(adjective=row, version=row.version, author=user, difference=difference, **how)
    return Draft(row, [step])


def restore_history(row: Adjective, steps: Iterable[HistoryStep]) -> Draft:
    """Gives a new row the history that a file holds for it."""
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
    return Draft(row, revisions)


def store(
    inventory: Inventory,
    drafts: Iterable[Draft],
    progress: Progress = SILENT,
    *,
    rank: bool = False,
    index_of: IndexOf = stored_index,
) -> int:
    """Applies the rules to the rows and saves them, a few hundred at a time. Gives their number.

    It counts them in the present stage of `progress`. `rank` also computes their queue priority.
    """
    sources, waiting, stored = evidence_sources(inventory, index_of), iter(drafts), 0
    while part := list(islice(waiting, ASSESSED_AT_ONCE)):
        rows = [draft.row for draft in part]
        _assess(rows, sources, rank=rank)
        # An upsert, because bulk_update's CASE expressions take seconds for a thousand rows.
        Adjective.objects.bulk_create(
            rows,
            update_conflicts=True,
            unique_fields=["inventory", "lemma"],
            update_fields=_CHANGING,
        )
        revisions = (revision for draft in part for revision in draft.revisions)
        Revision.objects.bulk_create(revisions, batch_size=ASSESSED_AT_ONCE)
        _mark_started(rows)
        mark_suggestions(rows)
        stored += len(part)
        progress.advance(len(part))
    return stored


def reassess(
    inventory: Inventory,
    rows: Iterable[Adjective],
    progress: Progress = SILENT,
    index_of: IndexOf = stored_index,
) -> None:
    """Applies the rules anew to its locked rows, after a change in what they go by."""

    def draft(row: Adjective) -> Draft:
        row.set_entry(row.entry)
        return Draft(row)

    progress.stage(_("Applying the rules"), inventory.adjectives.count())
    store(inventory, map(draft, rows), progress, index_of=index_of)


def _mark_started(rows: Sequence[Adjective]) -> None:
    """Sorting decides no sense, so only the stored history tells that it has begun."""
    undecided = {row.pk: row for row in rows if row.version and row.state == EntryState.OPEN}
    started = with_edited_senses(undecided)
    for pk in started:
        undecided[pk].state = EntryState.STARTED.value
    Adjective.objects.filter(pk__in=started).update(state=EntryState.STARTED)


def _assess(rows: Sequence[Adjective], sources: EvidenceSources, *, rank: bool) -> None:
    lemmas = [row.lemma for row in rows]
    evidence = sources.evidence(lemmas, [sense for row in rows for sense in row.entry.live])
    frequencies = sources.adjective_freq(lemmas)
    for row in rows:
        entry = row.entry
        found = entry.ruling or likely_class(
            entry, sources.language, evidence.name_share, sources.pos
        )
        row.word_class = found.word_class.value if found else ""
        row.findings = list(map(str, rules_against(entry, evidence, are_cliques=row.has_cliques)))
        row.frequency = frequencies[row.lemma]
        if rank:
            row.promise = queue_priority(
                entry,
                in_relations_of((n for s in entry.live for n in s.nouns), sources.vague_nouns),
                confidence=row.appraisal.confidence,
                in_class=bool(found),
                unsupported=Rule.UNSUPPORTED in row.findings,
                key=sources.spellings.key,
            )
