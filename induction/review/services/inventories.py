"""Making inventories, from runs or files, and changing them as wholes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from django.core.files import File
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from huwic_base.accounts.models import User
from huwic_base.deleting import delete_unless_used
from huwic_base.errors import BadInput, Refused
from huwic_base.files.text import check_size
from huwic_base.options import check_length
from huwic_base.progress import SILENT, Progress
from induction.core.corpus.languages import language_named
from induction.core.corpus.wording import worded
from induction.core.review.documents import InventoryDocument
from induction.core.review.edits.decisions import AcceptOpen, AcceptPassing
from induction.core.review.entries import Entry, EntryState
from induction.core.review.formats.registry import MAX_FILE_BYTES, read_inventory
from induction.core.review.priority import priority_upper_bound
from induction.core.review.values import MAX_WORD_LENGTH, without, word_keys
from induction.corpus.models import Corpus
from induction.corpus.selectors.indexes import stored_index
from induction.review.models import Adjective, Inventory
from induction.review.selectors.evidence import IndexOf, corpora_for, vectors_for
from induction.review.selectors.findings import findings_basis
from induction.review.services.entries import (
    ASSESSED_AT_ONCE,
    Draft,
    attribution_of,
    edit_context,
    lock_all,
    new_adjective,
    reassess,
    restore_history,
    store,
)
from induction.review.services.merging import AddedSenses, find_additions, record_run
from induction.runs.models import Run
from induction.runs.selectors import confidences
from induction.vectors.models import Vectors


@transaction.atomic
def create_inventory(
    *,
    name: str,
    run: Run,
    accept_passing: bool = False,
    top: int | None = None,
    user: User | None = None,
    progress: Progress = SILENT,
) -> Inventory:
    """An inventory of the run's ambiguous adjectives, or of the first `top` of its queue.

    Pronoun-like adjectives are set aside, and are not among the `top`.
    """
    if top is not None and top < 1:
        raise BadInput(worded("Take at least one adjective.", run.pos), field="top")
    inventory = _create_empty(name, run.corpus.language, run.pos, None, [run.corpus], run.vectors)
    record_run(inventory, run)
    context = edit_context(inventory, user)

    def draft(new: AddedSenses) -> Draft:
        row = new_adjective(inventory, new.entry)
        new.appraise(row, run)
        if accept_passing and row.passes_rules:
            row.set_entry(AcceptPassing().apply(row.entry, context))
        return Draft(row)

    progress.stage(_("Applying the rules"), run.figures["ambiguous"])
    if not store(inventory, map(draft, _surest_first(inventory, run, top)), progress, rank=True):
        message = worded(
            "The run “{run}” has no adjective with two candidates. Try lower thresholds.", run.pos
        )
        raise BadInput(message.format(run=run.name), field="run")
    if top is not None:
        inventory.adjectives.exclude(pk__in=_queue(inventory).values("pk")[:top]).delete()
    return inventory


def _surest_first(inventory: Inventory, run: Run, top: int | None) -> Iterator[AddedSenses]:
    """The run's words, until `top` stored ones are ahead of all the rest in the queue."""
    confidence_of, spellings_by_key = confidences(run), defaultdict(list)
    for lemma in confidence_of:
        spellings_by_key[inventory.spellings.key(lemma)].append(lemma)
    words = list(spellings_by_key.values())
    for start in range(0, len(words), ASSESSED_AT_ONCE):
        lemmas = list(chain(*words[start : start + ASSESSED_AT_ONCE]))
        bound = priority_upper_bound(confidence_of[lemmas[0]])
        if top is not None and _queue(inventory).filter(promise__gt=bound).count() >= top:
            return
        yield from find_additions(inventory, [], run, among=lemmas)


def _queue(inventory: Inventory) -> QuerySet[Adjective]:
    return inventory.adjectives.exclude(state=EntryState.SET_ASIDE)


@transaction.atomic
def import_inventory(
    *,
    name: str,
    file: "File[bytes]",
    accept: bool = False,
    language: str = "hu",
    corpora: Sequence[Corpus] = (),
    user: User | None = None,
    progress: Progress = SILENT,
    index_of: IndexOf = stored_index,
) -> Inventory:
    """An inventory from a file. Its evidence comes from `corpora`, or else from `corpora_for`.

    `language` is for files that do not state theirs. `accept` accepts every open sense.
    """
    Inventory.free_name(name)
    progress.stage(_("Reading the file"))
    check_size(file.size, str(file.name), MAX_FILE_BYTES)
    document = read_inventory(file.read(), str(file.name), attribution_of(user), progress, language)
    code = language_named(document.language or language).code
    _check_language(corpora, code)
    corpora, vectors = corpora or corpora_for(document, code), vectors_for(document, code)
    _report_evidence(document, corpora, vectors, progress)
    inventory = _create_empty(name, code, document.pos, document.vague_nouns, corpora, vectors)
    inventory.set_spelling_rulings(document.spellings)
    inventory.save(update_fields=["ruled_spellings"])
    context, entries = edit_context(inventory, user), document.joined_entries(inventory.spellings)

    def draft(entry: Entry) -> Draft:
        row = new_adjective(inventory, AcceptOpen().apply(entry, context) if accept else entry)
        if appraisal := document.appraisals.get(row.lemma):
            row.set_appraisal(appraisal)
        return restore_history(row, document.history_of(row.lemma))

    progress.stage(_("Applying the rules"), len(entries))
    store(inventory, map(draft, entries), progress, rank=True, index_of=index_of)
    return inventory


@transaction.atomic
def change_evidence(
    *,
    inventory: Inventory,
    corpora: Sequence[Corpus],
    vectors: Vectors | None,
    vague_nouns: Iterable[str],
    progress: Progress = SILENT,
    index_of: IndexOf = stored_index,
) -> None:
    """Saves the settings and applies the rules to every adjective again. No decision changes."""
    _check_language(corpora, inventory.language)
    nouns = sorted(word_keys(vague_nouns))
    for noun in nouns:
        check_length("vague_nouns", noun, MAX_WORD_LENGTH)
    rows = lock_all(inventory)
    inventory.corpora.set(corpora)
    inventory.vectors, inventory.vague_nouns = vectors, nouns
    inventory.findings_basis = findings_basis(inventory.language, inventory.pos)
    inventory.save(update_fields=["vectors", "vague_nouns", "findings_basis"])
    reassess(inventory, rows, progress, index_of)


@transaction.atomic
def delete_inventory(*, inventory: Inventory, confirmation: str) -> None:
    """Deletes it with all its decisions."""
    if confirmation.strip() != inventory.name:
        raise Refused(_("Type the inventory's name to delete it with all its decisions."))
    delete_unless_used(inventory)


def _check_language(corpora: Iterable[Corpus], language: str) -> None:
    for corpus in corpora:
        if corpus.language != language:
            message = _("“{corpus}” is in another language than the inventory.")
            raise BadInput(message.format(corpus=corpus.name), field="corpora")


def _report_evidence(
    document: InventoryDocument,
    corpora: Sequence[Corpus],
    vectors: Vectors | None,
    progress: Progress,
) -> None:
    used = [thing.name for thing in (*corpora, vectors) if thing]
    if used:
        message = _("Its evidence comes from {sources}. The inventory's settings can change that.")
        progress.log(message.format(sources=", ".join(used)))
    if unused := without(filter(None, [*document.corpora, document.vectors]), used):
        message = _("The file was made with {sources}, which this inventory does not use.")
        progress.log(message.format(sources=", ".join(unused)))


def _create_empty(
    name: str,
    language: str,
    pos: str,
    vague_nouns: Iterable[str] | None,
    corpora: Iterable[Corpus],
    vectors: Vectors | None,
) -> Inventory:
    vague = language_named(language).vague_nouns if vague_nouns is None else vague_nouns
    inventory = Inventory.create_named(
        name,
        language=language,
        pos=pos,
        vague_nouns=sorted(vague),
        vectors=vectors,
        findings_basis=findings_basis(language, pos),
    )
    inventory.corpora.set(corpora)
    return inventory
