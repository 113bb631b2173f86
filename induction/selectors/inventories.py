"""Reading inventories as wholes."""

from django.db.models import Count, Prefetch, Q, QuerySet, Sum
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from huwic_base.accounts.models import User
from huwic_base.errors import BadInput
from induction.core.candidates import MIN_SENSES
from induction.core.review.documents import VERSION, Document
from induction.core.review.entries import EntryState
from induction.core.review.files import MEDIA_TYPES, Format, write_inventory
from induction.core.review.sources import Sources
from induction.models import Corpus, Inventory, Revision
from induction.models.inventories import STATES, UNSETTLED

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


def sources_of(inventory: Inventory) -> Sources:
    corpora = (
        Corpus.objects.filter(language=inventory.language)
        .annotate(counted=Count("inventories", filter=Q(inventories=inventory)))
        .order_by("name")
    )
    return Sources(
        inventory.language,
        frozenset(inventory.vague_nouns),
        {corpus.name: corpus.index for corpus in corpora},
        [corpus.name for corpus in corpora if corpus.counted],
        inventory.vectors.store if inventory.vectors else None,
    )


def export(inventory: Inventory, file_format: Format) -> bytes:
    """Adjectives are in the order in which they arrived. Only JSON holds their history."""
    rows = inventory.adjectives.order_by("id")
    if file_format == Format.JSON:
        steps = Revision.objects.select_related("author").order_by("version")
        rows = rows.prefetch_related(Prefetch("revisions", steps))
    entries, appraisals, histories = [], {}, {}
    for row in rows.iterator(EXPORTED_AT_ONCE):
        entries.append(row.entry)
        if row.appraisal.method:
            appraisals[row.lemma] = row.appraisal
        if file_format == Format.JSON and row.version:
            # Steps are read after the row, and so may include a later edit.
            histories[row.lemma] = tuple(each.step for each in row.revisions.all()[: row.version])
    vague_nouns = tuple(inventory.vague_nouns)
    document = Document(
        VERSION, inventory.language, tuple(entries), vague_nouns, appraisals, histories
    )
    return write_inventory(document, file_format)


def download(inventory: Inventory, suffix: str) -> HttpResponse:
    """The inventory as a file, for the page and the API alike."""
    if suffix not in MEDIA_TYPES:
        message = _("There is no format “{suffix}”. Choose from: {known}.")
        raise BadInput(message.format(suffix=suffix, known=", ".join(MEDIA_TYPES)), field="as")
    content = export(inventory, Format(suffix))
    disposition = content_disposition_header(True, f"{inventory.name}.{suffix}")
    return HttpResponse(content, MEDIA_TYPES[suffix], headers={"Content-Disposition": disposition})
