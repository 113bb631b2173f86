"""Adding a run's candidates to an inventory."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _

from huwic_base.accounts.models import User
from huwic_base.errors import BadInput
from huwic_base.progress import SILENT, Progress
from induction.core.classes.candidates import MIN_SENSES, CandidateSense
from induction.core.corpus.spellings import Spellings
from induction.core.review.appraisals import Proposal
from induction.core.review.entries import Entry, Sense
from induction.core.review.merging import with_candidates
from induction.core.review.proposals import respelt, set_aside_if_pronoun
from induction.core.review.spellings import with_senses_of
from induction.corpus.selectors.indexes import stored_index
from induction.review.models import MERGE, UNSETTLED, Adjective, Inventory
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

    @property
    def unsettles(self) -> bool:
        """Whether a settled adjective would wait for review again."""
        return bool(self.row and self.row.state not in UNSETTLED and self.entry.state in UNSETTLED)

    def appraise(self, row: Adjective, run: Run) -> None:
        if row.run_id is None or row.appraisal.is_outranked_by(self.proposal):
            row.run = run
        # The run compared no sense with those that came from another spelling of the adjective.
        nouns = {noun for candidate in self.proposal.candidates for noun in candidate.nouns}
        compared = [sense for sense in self.senses if sense.nouns[0] in nouns]
        row.set_appraisal(row.appraisal.with_proposal(self.proposal, compared))


def additions(inventory: Inventory, run: Run, progress: Progress = SILENT) -> list[AddedSenses]:
    """What merging the run would add. It writes nothing, and so is the preview."""
    return list(progress.counting(find_additions(inventory, inventory.adjectives.all(), run)))


def additions_to(lemmas: Collection[str], inventory: Inventory, run: Run) -> list[AddedSenses]:
    """Only for these adjectives, as for one page of a preview."""
    key = inventory.spellings.key
    wanted = set(map(key, lemmas))
    proposed = [lemma for lemma in _proposed_lemmas(run) if key(lemma) in wanted]
    present = inventory.adjectives.filter(lemma__in=lemmas)
    return list(find_additions(inventory, present, run, among=proposed))


def addition_figures(found: Sequence[AddedSenses]) -> dict[str, int]:
    return {
        "new_adjectives": sum(new.row is None for new in found),
        "extended_adjectives": sum(new.row is not None for new in found),
        "senses": sum(len(new.senses) for new in found),
        "nouns": sum(len(sense.nouns) for new in found for sense in new.senses),
        "unsettled_adjectives": sum(new.unsettles for new in found),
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
        displaced = earlier.displaced_by(row.appraisal) | ({"was_listed": True} if new.row else {})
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
    inventory: Inventory,
    present: Iterable[Adjective],
    run: Run,
    among: Collection[str] | None = None,
) -> Iterator[AddedSenses]:
    if run.corpus.language != inventory.language:
        raise BadInput(_("The run is in another language than the inventory."), field="run")
    if run.pos != inventory.pos:
        message = _("The run is of another part of speech than the inventory.")
        raise BadInput(message, field="run")
    spellings, index = inventory.spellings, stored_index(run.corpus, run.pos)
    assert index is not None  # The run's job stored it.
    rows = {row.lemma: row for row in present}
    names = spellings.by_key(rows)
    for by_spelling in _by_word(run, spellings, among):
        (usual,) = spellings.joined(
            index.adjective_freq(by_spelling), filter(rows.get, by_spelling)
        )
        row = rows.get(usual) or rows.get(names.get(spellings.key(usual), ""))
        old = row.entry if row else Entry(usual)
        first, *others = (
            respelt(proposal, old.adjective, spellings, index.noun_freq, run.pos)
            for proposal in sorted(by_spelling.values(), key=lambda own: -len(own.candidates))
        )
        if row is None and len(first.candidates) < MIN_SENSES:
            continue
        proposed = _as_entry(old.adjective, first, spellings)
        for other in others:
            proposed = with_senses_of(proposed, _as_entry(usual, other, spellings), spellings)
        candidates = (CandidateSense(old.adjective, s.words, s.nouns) for s in proposed.senses)
        entry = with_candidates(old, candidates, run.name, spellings)
        if senses := entry.senses[len(old.senses) :]:
            entry = set_aside_if_pronoun(entry, inventory.language, run.pos)
            yield AddedSenses(entry, senses, first, row)


def _as_entry(word: str, proposal: Proposal, spellings: Spellings) -> Entry:
    largest_first = sorted(proposal.candidates, key=lambda candidate: -len(candidate.nouns))
    return with_candidates(Entry(word), largest_first, "", spellings)


def _proposed_lemmas(run: Run) -> Iterable[str]:
    return run.candidates.order_by().values_list("adjective", flat=True).distinct()


def _by_word(
    run: Run, spellings: Spellings, among: Collection[str] | None
) -> Iterator[dict[str, Proposal]]:
    """The run's proposals for each word, by its spelling. Few wait for another, so it streams."""
    expected = Counter(map(spellings.key, _proposed_lemmas(run) if among is None else among))
    waiting: defaultdict[str, dict[str, Proposal]] = defaultdict(dict)
    for lemma, proposal in proposals(run, among):
        key = spellings.key(lemma)
        waiting[key][lemma] = proposal
        if len(waiting[key]) == expected[key]:
            yield waiting.pop(key)
