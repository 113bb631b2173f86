"""Reading inventories as wholes."""

from collections import defaultdict
from collections.abc import Mapping

from django.db.models import Count, F, Q, QuerySet, Sum
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from huwic_base.accounts.models import User
from huwic_base.errors import BadInput
from induction.core.classes.candidates import MIN_SENSES
from induction.core.review.documents import VERSION, InventoryDocument
from induction.core.review.entries import EntryState
from induction.core.review.files import MEDIA_TYPES, Format, write_inventory
from induction.core.review.history import HistoryStep
from induction.core.review.sources import EvidenceSources
from induction.corpus.models import Corpus
from induction.review.models import STATES, UNSETTLED, Inventory, Revision

EXPORTED_AT_ONCE = 1000


def inventories() -> QuerySet[Inventory]:
    """With `size`, `waiting` and `polysemous` adjectives counted."""
    return Inventory.objects.annotate(
        size=Count("adjectives"),
        waiting=Count("adjectives", filter=Q(adjectives__state__in=UNSETTLED)),
        polysemous=Count("adjectives", filter=Q(adjectives__state=EntryState.POLYSEMOUS)),
    ).order_by("-id")


def figures(inventory: Inventory) -> dict[str, int]:
    """What is rejected or set aside does not count."""
    return inventory.adjectives.aggregate(
        adjectives=Count("id", filter=Q(sense_count__gt=0)),
        senses=Sum("sense_count", default=0),
        nouns=Sum("noun_count", default=0),
        ambiguous=Count("id", filter=Q(sense_count__gte=MIN_SENSES)),
        after_rules=Count("id", filter=Q(passes_rules=True)),
    )


def progress(inventory: Inventory) -> dict[str, int]:
    """The adjectives in each state, `settled` and in `total`."""
    return inventory.adjectives.aggregate(
        total=Count("id"),
        settled=Count("id", filter=~Q(state__in=UNSETTLED)),
        **{state: Count("id", filter=Q(state=state)) for state in STATES},
    )


def reviewers(inventory: Inventory) -> QuerySet[User]:
    return User.objects.filter(id__in=inventory.adjectives.values("reviewer")).order_by("username")


def evidence_sources(inventory: Inventory) -> EvidenceSources:
    corpora = (
        Corpus.objects.filter(language=inventory.language)
        .annotate(counted=Count("inventories", filter=Q(inventories=inventory)))
        .order_by("name")
    )
    return EvidenceSources(
        inventory.language,
        frozenset(inventory.vague_nouns),
        {corpus.name: corpus.index for corpus in corpora},
        [corpus.name for corpus in corpora if corpus.counted],
        inventory.vectors.store if inventory.vectors else None,
    )


def export(inventory: Inventory, file_format: Format) -> bytes:
    """Adjectives are in the order in which they arrived. Only JSON holds their history."""
    entries, appraisals, versions = [], {}, {}
    for row in inventory.adjectives.order_by("id").iterator(EXPORTED_AT_ONCE):
        entries.append(row.entry)
        versions[row.lemma] = row.version
        if row.appraisal.method:
            appraisals[row.lemma] = row.appraisal
    histories = _histories(inventory, versions) if file_format == Format.JSON else {}
    vague_nouns = tuple(inventory.vague_nouns)
    document = InventoryDocument(
        VERSION, inventory.language, tuple(entries), vague_nouns, appraisals, histories
    )
    return write_inventory(document, file_format)


def _histories(
    inventory: Inventory, versions: Mapping[str, int]
) -> dict[str, tuple[HistoryStep, ...]]:
    """Each adjective's steps up to the version that was read, since people may be editing."""
    revisions = (
        Revision.objects.filter(adjective__inventory=inventory)
        .annotate(lemma=F("adjective__lemma"))
        .select_related("author")
        .order_by("adjective_id", "version")
    )
    steps = defaultdict(list)
    for revision in revisions.iterator(EXPORTED_AT_ONCE):
        if revision.version <= versions.get(revision.lemma, 0):
            steps[revision.lemma].append(revision.step)
    return {lemma: tuple(own) for lemma, own in steps.items()}


def download(inventory: Inventory, suffix: str) -> HttpResponse:
    """The inventory as a file, for the page and the API alike."""
    if suffix not in MEDIA_TYPES:
        message = _("There is no format “{suffix}”. Choose from: {known}.")
        raise BadInput(message.format(suffix=suffix, known=", ".join(MEDIA_TYPES)), field="as")
    content = export(inventory, Format(suffix))
    disposition = content_disposition_header(True, f"{inventory.name}.{suffix}")
    return HttpResponse(content, MEDIA_TYPES[suffix], headers={"Content-Disposition": disposition})
