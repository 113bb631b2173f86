"""Senses that are proposed for a drawn word. Only a linguist makes a sense of one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.campaigns.services import locks
from annotation.core.senses.sample import Lexeme, ProposedSense
from annotation.senses.models import SampleSense, SampleWord, SenseProposal
from annotation.senses.services.sense_lists import add_sense, edit_sense
from huwic_base.errors import Refused
from huwic_base.jobs.kinds import Step
from induction.core.suggestions.replies import Suggestion
from induction.corpus.models import Corpus
from induction.corpus.services import word_index
from induction.vectors.models import Vectors

if TYPE_CHECKING:
    from induction.core.classes.single_words import ClassedWord

Classifier = Callable[[Sequence[Lexeme]], Mapping[Lexeme, "ClassedWord"]]

_COLLOCATES_KEPT = 12


def classed_words(
    step: Step, corpus: Corpus, vectors: Vectors | None, lexemes: Sequence[Lexeme]
) -> dict[Lexeme, "ClassedWord"]:
    """For a job: the words' classes. Each part of speech among them takes some seconds."""
    from induction.core.classes.ranking import Ranker
    from induction.core.classes.single_words import classed_word

    found = {}
    for pos in dict.fromkeys(lexeme.pos for lexeme in lexemes):
        index = word_index(step, corpus, pos)
        ranker = Ranker.of_corpus(index, vectors.store.lookup if vectors else None, step.progress)
        for lexeme in (each for each in lexemes if each.pos == pos):
            found[lexeme] = classed_word(ranker, index, lexeme.lemma)
            step.progress.advance(0)  # so that it can be cancelled
    return found


def propose(word: SampleWord, senses: Iterable[ProposedSense]) -> None:
    SenseProposal.objects.bulk_create(
        SenseProposal(word=word, collocates=collocates[:_COLLOCATES_KEPT], definition=gloss)
        for collocates, gloss in senses
    )


def propose_suggestion(word: SampleWord, suggestion: Suggestion, model: str) -> None:
    """It takes the place of the word's earlier proposals, of which none is a person's work."""
    senses = {sense.number: sense for sense in word.senses.all()}
    if suggestion:
        word.proposals.all().delete()
    SenseProposal.objects.bulk_create(
        SenseProposal(
            word=word,
            collocates=each.collocates[:_COLLOCATES_KEPT],
            definition=each.gloss,
            model=model,
            sense=None if each.number is None else senses[each.number],
        )
        for each in suggestion
        if each.number is None or each.number in senses
    )


@transaction.atomic
def take(proposal: SenseProposal, **changes: str) -> SampleSense:
    """Make a sense of it, with these changes to its name and descriptions, or add its examples."""
    locks.lock_campaign(proposal.word.campaign)
    if not discard(proposal):
        raise Refused(_("This proposal has been taken or discarded meanwhile."))
    proposed = proposal.as_sense()
    if sense := proposal.sense:
        sense.refresh_from_db()
        added = changes.get("examples", proposed["examples"])
        edit_sense(sense, examples="\n".join(filter(None, [sense.examples, added])))
        return sense
    sense = add_sense(proposal.word, **proposed | changes)
    if proposal.model:
        sense.suggested = {"model": proposal.model, **proposed}
        sense.save(update_fields=["suggested"])
    return sense


def discard(proposal: SenseProposal) -> bool:
    """Whether it was still there."""
    deleted, _by_model = SenseProposal.objects.filter(pk=proposal.pk).delete()
    return bool(deleted)
