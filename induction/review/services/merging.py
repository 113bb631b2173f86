"""Adding a run's candidates to an inventory."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _

from huwic_base.accounts.models import User
from huwic_base.errors import BadInput
from huwic_base.progress import SILENT, Progress
from induction.core.classes.candidates import MIN_SENSES
from induction.core.review.appraisals import Proposal
from induction.core.review.entries import Entry, Sense
from induction.core.review.merging import with_candidates
from induction.review.models import MERGE, Adjective, Inventory
from induction.review.services.entries import Draft, lock_all, new_adjective, revise, store
from induction.review.services.undoing import Ranking
from induction.runs.models import Run
from induction.runs.selectors import proposals


@dataclass(frozen=True)
class AddedSenses:
    """The senses that a run would add to one adjective. `row` is None if the adjective is new."""

    entry: Entry
    """The entry with the new senses."""
    senses: Sequence[Sense]
    proposal: Proposal
    row: Adjective | None

    def appraise(self, row: Adjective, run: Run) -> None:
        if row.run_id is None or row.appraisal.is_outranked_by(self.proposal):
            row.run = run
        row.set_appraisal(row.appraisal.with_proposal(self.proposal, self.senses))


def additions(inventory: Inventory, run: Run) -> list[AddedSenses]:
    """What merging the run would add. It writes nothing, and so is the preview."""
    return list(find_additions(inventory, inventory.adjectives.all(), run))


def addition_figures(found: Sequence[AddedSenses]) -> dict[str, int]:
    return {
        "new_adjectives": sum(new.row is None for new in found),
        "extended_adjectives": sum(new.row is not None for new in found),
        "senses": sum(len(new.senses) for new in found),
        "nouns": sum(len(sense.nouns) for new in found for sense in new.senses),
    }


@transaction.atomic
def merge_run(
    *, inventory: Inventory, run: Run, user: User | None = None, progress: Progress = SILENT
) -> list[AddedSenses]:
    """Adds the run's new senses as one batch, which can be undone. Gives what it added."""
    progress.stage(_("Finding what is new"))
    found = list(progress.counting(find_additions(inventory, lock_all(inventory), run)))
    if not found:
        return found
    record_run(inventory, run)
    batch = inventory.batches.create(author=user, action=MERGE, size=len(found))

    def draft(new: AddedSenses) -> Draft:
        row = new.row or new_adjective(inventory, Entry(new.entry.adjective))
        earlier = Ranking.of(row)
        new.appraise(row, run)
        displaced = earlier.displaced_by(row.appraisal)
        return revise(row, new.entry, user, batch=batch, displaced=displaced)

    progress.stage(_("Applying the rules"), len(found))
    store(inventory, map(draft, found), progress, rank=True)
    return found


def record_run(inventory: Inventory, run: Run) -> None:
    inputs = {"corpus": run.corpus.name, "vectors": run.vectors and run.vectors.name}
    parameters = {"method": run.method, **inputs, **run.parameters}
    inventory.run_records.get_or_create(
        name=run.name,
        made_at=run.created_at,
        defaults={"parameters": parameters, "figures": run.figures},
    )


def find_additions(
    inventory: Inventory, present: Iterable[Adjective], run: Run
) -> Iterator[AddedSenses]:
    if run.corpus.language != inventory.language:
        raise BadInput(_("The run is in another language than the inventory."), field="run")
    rows = {row.lemma: row for row in present}
    for lemma, proposal in proposals(run):
        row = rows.get(lemma)
        if row is None and len(proposal.candidates) < MIN_SENSES:
            continue
        old = row.entry if row else Entry(lemma)
        candidates = sorted(proposal.candidates, key=lambda candidate: -len(candidate.nouns))
        entry = with_candidates(old, candidates, run.name)
        if senses := entry.senses[len(old.senses) :]:
            yield AddedSenses(entry, senses, proposal, row)
