"""Whether the findings that the queue has stored still hold."""

from django.db.models import QuerySet

from huwic_base.jobs.models import UNSUCCESSFUL, Job
from induction.core.corpus.parts_of_speech import is_adjective
from induction.core.review.rules import RULES_VERSION
from induction.corpus.models import Corpus
from induction.review.models import Inventory

UPDATE_FINDINGS = "update-findings"


def findings_basis(language: str, pos: str) -> str:
    """What findings depend on besides an inventory's settings: the rules, and every corpus."""
    corpora = Corpus.objects.filter(language=language)
    indexed = corpora if is_adjective(pos) else corpora.filter(relations__pos=pos).distinct()
    return f"rules {RULES_VERSION}, corpora {sorted(indexed.values_list('pk', flat=True))}"


def has_outdated_findings(inventory: Inventory) -> bool:
    return inventory.findings_basis != findings_basis(inventory.language, inventory.pos)


def update_jobs(inventory: Inventory) -> QuerySet[Job]:
    """The jobs that were to give it the present basis, the latest first."""
    basis = findings_basis(inventory.language, inventory.pos)
    arguments = {"inventory": inventory.pk, "basis": basis}
    return Job.objects.filter(kind=UPDATE_FINDINGS, arguments=arguments)


def has_update_stopped(inventory: Inventory) -> bool:
    latest = update_jobs(inventory).first()
    return latest is not None and latest.state in UNSUCCESSFUL
