"""Starting work on a whole inventory, which is a job unless the inventory is small."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from huwic_base.accounts.models import User
from huwic_base.errors import Refused
from huwic_base.i18n import gettext_noop
from huwic_base.jobs.models import ACTIVE, Job
from huwic_base.jobs.quick import Done, do_or_enqueue
from huwic_base.jobs.services import enqueue
from huwic_base.models import Named
from huwic_base.uploads import Files
from induction.core.corpus.languages import language_named
from induction.core.corpus.wording import reworded, worded_noop
from induction.core.review.formats.registry import format_named, read_inventory
from induction.corpus.models import Corpus
from induction.corpus.selectors.indexes import stored_index
from induction.review.models import Inventory
from induction.review.selectors.evidence import corpora_for, largest_corpus
from induction.review.selectors.queue import QueueFilter, queue
from induction.review.services.previews import forget_bulk_previews
from induction.review.services.spellings import checked_ruling
from induction.runs.models import Run
from induction.vectors.models import Vectors

# Each is about a second's work. JSON spends many more bytes on an adjective than the other formats.
QUICK_ADJECTIVES = 2_500
QUICK_BYTES, QUICK_JSON_BYTES = 500_000, 5_000_000
RETRY_AFTER = timedelta(minutes=5)


def launch_creation(*, name: str, run: Run, user: User | None, **options: Any) -> Job | Done:
    """`options` are those of `create_inventory`."""
    name = Inventory.free_name(name)
    return do_or_enqueue(
        "create-inventory",
        is_quick=run.figures["ambiguous"] <= QUICK_ADJECTIVES,
        title=gettext_noop("Making the inventory {name}"),
        subject=name,
        user=user,
        uses=[run],
        arguments={"name": name, "run": run.pk, "options": options},
    )


def launch_import(
    *, name: str, files: Files, user: User | None, corpora: Sequence[Corpus] = (), **options: Any
) -> Job | Done:
    """`files` holds one file. `corpora` and `options` are those of `import_inventory`."""
    name, (path,) = Inventory.free_name(name), files.paths
    limit = QUICK_JSON_BYTES if path.suffix.lower() == ".json" else QUICK_BYTES
    is_quick = path.stat().st_size <= limit
    if is_quick:
        language = options.get("language", "hu")
        document = read_inventory(path.read_bytes(), path.name, language=language)
        code = language_named(document.language or language).code
        is_quick = _are_indexed(corpora or corpora_for(document, code), document.pos)
    return do_or_enqueue(
        "import-inventory",
        is_quick=is_quick,
        title=gettext_noop("Making the inventory {name}"),
        subject=name,
        user=user,
        uses=corpora,
        arguments={
            "name": name,
            "path": str(path.absolute()),
            "corpora": [corpus.pk for corpus in corpora],
            "options": options,
        },
        upload=files.upload,
    )


def _are_indexed(corpora: Iterable[Corpus], pos: str) -> bool:
    """If not, their relations must be found first, which is a job's work."""
    return all(stored_index(corpus, pos) for corpus in corpora)


def launch_export(inventory: Inventory, *, suffix: str, user: User | None) -> Job:
    return enqueue(
        "export-inventory",
        title=gettext_noop("Exporting the inventory {name}"),
        subject=inventory.name,
        user=user,
        uses=[inventory],
        arguments={"inventory": inventory.pk, "suffix": format_named(suffix).suffix},
    )


def launch_merge(inventory: Inventory, *, run: Run, user: User | None) -> Job | Done:
    title, size = gettext_noop("Merging a run into {name}"), _merge_size(inventory, run)
    return _launch("merge-run", title, inventory, size, user, run, run=run.pk)


def launch_merge_preview(inventory: Inventory, *, run: Run, user: User | None) -> Job | Done:
    title, size = gettext_noop("Previewing a merge into {name}"), _merge_size(inventory, run)
    return _launch("preview-merge", title, inventory, size, user, run, run=run.pk)


def _merge_size(inventory: Inventory, run: Run) -> int:
    return max(inventory.adjectives.count(), int(run.figures["ambiguous"]))


def launch_bulk_preview(
    inventory: Inventory, *, wanted: QueueFilter, action: str, user: User | None
) -> Job | Done:
    size = queue(inventory, wanted).count()
    title = gettext_noop("Previewing a bulk action in {name}")
    arguments = {"wanted": asdict(wanted), "action": action}
    return _launch("preview-bulk-action", title, inventory, size, user, **arguments)


def launch_bulk_action(
    inventory: Inventory, *, wanted: QueueFilter, action: str, expected: int, user: User | None
) -> Job | Done:
    forget_bulk_previews(inventory, wanted=wanted, action=action)
    size, title = queue(inventory, wanted).count(), gettext_noop("A bulk action in {name}")
    arguments = {"wanted": asdict(wanted), "action": action, "expected": expected}
    return _launch("bulk-action", title, inventory, size, user, **arguments)


def launch_undoing(inventory: Inventory, *, batch_id: int, user: User | None) -> Job | Done:
    batch = inventory.batches.filter(pk=batch_id, is_undone=False).first()
    title = gettext_noop("Undoing a bulk action in {name}")
    return _launch("undo-batch", title, inventory, batch.size if batch else 0, user, batch=batch_id)


def launch_evidence_change(
    inventory: Inventory,
    *,
    corpora: Sequence[Corpus],
    vectors: Vectors | None,
    vague_nouns: Sequence[str],
    user: User | None,
) -> Job | Done:
    pending = Job.objects.filter(kind="change-evidence", state__in=ACTIVE)
    if job := pending.filter(uses__contains=[inventory.identity]).first():
        message = _("Job {job} is saving these settings. Wait for it to end, or cancel it.")
        raise Refused(message.format(job=job.pk))  # one of the two would undo the other
    return _launch(
        "change-evidence",
        gettext_noop("Saving the settings of {name}"),
        inventory,
        inventory.adjectives.count() if _are_indexed(corpora, inventory.pos) else None,
        user,
        *corpora,
        vectors,
        corpora=[corpus.pk for corpus in corpora],
        vectors=vectors.pk if vectors else None,
        vague_nouns=vague_nouns,
    )


def launch_ruling(
    inventory: Inventory,
    *,
    spelling: str,
    same_as: str | None,
    user: User | None,
    back: int | None = None,
) -> Job | Done:
    """Joins or parts a spelling. `back` is the id of the adjective whose page shows the result."""
    ruling = checked_ruling(spelling, same_as)
    arguments = {"spelling": ruling.spelling, "same_as": ruling.same_as, "back": back}
    title, size = gettext_noop("Saving the settings of {name}"), inventory.adjectives.count()
    return _launch("rule-on-spelling", title, inventory, size, user, **arguments)


def launch_withdrawal(
    inventory: Inventory, *, spelling: str, user: User | None, back: int | None = None
) -> Job | Done:
    spelling = checked_ruling(spelling, None).spelling
    title, size = gettext_noop("Saving the settings of {name}"), inventory.adjectives.count()
    return _launch("withdraw-spelling", title, inventory, size, user, spelling=spelling, back=back)


@transaction.atomic
def launch_classes(inventory: Inventory, *, user: User | None) -> Job | None:
    """The job that builds the inventory's space. One that has just failed is not started again."""
    corpus = largest_corpus(inventory)
    if corpus is None:
        return None
    kind = "build-space"
    arguments = {"corpus": corpus.pk, "vectors": inventory.vectors_id, "pos": inventory.pos}
    is_recent = Q(state__in=ACTIVE) | Q(ended_at__gte=timezone.now() - RETRY_AFTER)
    return Job.objects.filter(is_recent, kind=kind, arguments=arguments).first() or enqueue(
        kind,
        title=reworded(worded_noop("Finding classes of nouns in {name}"), inventory.pos),
        subject=corpus.name,
        user=user,
        uses=[corpus, inventory.vectors],
        arguments=arguments,
    )


def _launch(
    kind: str,
    title: str,
    inventory: Inventory,
    size: int | None,
    user: User | None,
    *uses: Named | None,
    **arguments: Any,
) -> Job | Done:
    """`size` is the number of words concerned, or None if the work is a job at any size."""
    return do_or_enqueue(
        kind,
        is_quick=size is not None and size <= QUICK_ADJECTIVES,
        title=title,
        subject=inventory.name,
        user=user,
        uses=[inventory, *uses],
        arguments={"inventory": inventory.pk, **arguments},
    )
