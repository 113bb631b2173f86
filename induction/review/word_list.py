"""An inventory, as a list of words to ask a language model about."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Self

from django.db.models import QuerySet

from huwic_base.accounts.models import User
from huwic_base.errors import NotFound
from huwic_base.words import word_key
from induction.core.corpus.wording import worded
from induction.core.review.entries import EntryState, listed_in
from induction.core.review.vague import is_vague
from induction.core.suggestions.questions import Question, question_about
from induction.corpus.models import Corpus
from induction.review.models import Adjective, AdjectiveQuestion, Inventory
from induction.review.selectors.evidence import evidence_sources
from induction.review.selectors.suggestions import open_to_suggestion
from induction.review.services.entries import locked
from induction.review.services.suggestions import mark_suggestions
from induction.suggestions.models import StoredQuestion
from induction.suggestions.word_lists import IndexOf, WordList


class InventoryWords(WordList):
    kind, prefix = "inventory", "inventories"
    owner: Inventory

    def __init__(self, inventory: Inventory) -> None:
        self.owner = inventory

    @classmethod
    def named(cls, name: str, user: User | None = None) -> Self:
        return cls(Inventory.objects.named(name))

    @property
    def language(self) -> str:
        return self.owner.language

    @property
    def url(self) -> str:
        return self.owner.get_absolute_url()

    def words(self) -> QuerySet[Adjective]:
        ruled_out = [EntryState.SET_ASIDE, EntryState.NOT_POLYSEMOUS]
        rows = self.owner.adjectives.exclude(state__in=ruled_out)
        return rows.prefetch_related("revisions__author")

    def word_named(self, name: str) -> Adjective:
        found = self.owner.adjectives.filter(lemma=word_key(name.strip())).first()
        if found is None:
            raise NotFound(worded("This inventory has no such adjective.", self.owner.pos))
        return found

    def questions(self) -> QuerySet[AdjectiveQuestion]:
        return AdjectiveQuestion.objects.filter(word__inventory=self.owner)

    def sources(self) -> list[tuple[Corpus, str]]:
        return [(corpus, self.owner.pos) for corpus in self.owner.corpora.all()]

    def ask_about(self, words: Iterable[Adjective], index_of: IndexOf) -> Iterator[Question | None]:
        sources = evidence_sources(self.owner, index_of)
        indexes, evidence = [sources.indexes[n] for n in sources.counted], sources.evidence([], [])
        for word in words:
            sorted_so_far = open_to_suggestion(word)
            listed = listed_in(word.entry.senses)
            counts = evidence.all_counts(word.lemma, listed)
            yield question_about(
                word.lemma,
                self.owner.pos,
                indexes,
                counts,
                sorted_so_far.known,
                unwanted={n for n in counts if is_vague(n, sources.vague_nouns)}
                | sorted_so_far.placed,
                may_add_senses=sorted_so_far.may_add_senses,
            )

    def deliver(self, rows: Sequence[StoredQuestion]) -> None:
        words = self.owner.adjectives.filter(pk__in=[row.word_id for row in rows])
        mark_suggestions(list(locked(words)))

    def url_to_check(self, rows: QuerySet[AdjectiveQuestion]) -> str | None:
        first = self.owner.adjectives.filter(has_suggestion=True, questions__in=rows).first()
        return f"{first.get_absolute_url()}?has_suggestion=True" if first else None
