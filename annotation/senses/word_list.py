"""A lexical sample, as a list of words to ask a language model about."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Self

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from annotation.campaigns.models import Campaign
from annotation.core.campaigns.rights import Right
from annotation.senses.models import SampleWord, SampleWordQuestion
from annotation.senses.selectors.samples import sample_access, sample_named
from annotation.senses.services.proposals import propose_suggestion
from huwic_base.accounts.models import User
from huwic_base.errors import NotFound
from induction.core.corpus.collocates import PARTS_OF_SPEECH, briefly
from induction.core.review.vague import is_vague
from induction.core.suggestions.questions import KnownSense, Question, question_about
from induction.corpus.models import Corpus
from induction.suggestions.models import StoredQuestion
from induction.suggestions.word_lists import IndexOf, WordList


class SampleWords(WordList):
    kind, prefix = "sample", "campaigns"
    owner: Campaign

    def __init__(self, campaign: Campaign) -> None:
        self.owner = campaign

    @classmethod
    def named(cls, name: str, user: User | None = None) -> Self:
        return cls(sample_access(user, name, Right.DEFINE).campaign if user else sample_named(name))

    @property
    def language(self) -> str:
        return self.owner.language

    @property
    def url(self) -> str:
        return reverse("sample-words", args=[self.owner.name])

    def words(self) -> QuerySet[SampleWord]:
        return self.owner.words.filter(pos__in=PARTS_OF_SPEECH).prefetch_related("senses")

    def word_named(self, name: str) -> SampleWord:
        found = self.words().filter(name=name.strip()).first()
        if found is None:
            raise NotFound(_("There is no such word."))
        return found

    def questions(self) -> QuerySet[SampleWordQuestion]:
        return SampleWordQuestion.objects.filter(word__campaign=self.owner)

    def sources(self) -> list[tuple[Corpus, str]]:
        parts = self.words().order_by().values_list("pos", flat=True).distinct()
        return [(corpus, pos) for corpus in self.owner.corpora.order_by("name") for pos in parts]

    def ask_about(
        self, words: Iterable[SampleWord], index_of: IndexOf
    ) -> Iterator[Question | None]:
        indexes = [(pos, index_of(corpus, pos).joined()) for corpus, pos in self.sources()]
        for word in words:
            own = [index for pos, index in indexes if pos == word.pos]
            counts = sum((Counter(index.pairs.nouns_of(word.lemma)) for index in own), Counter())
            senses = [each for each in word.senses.all() if each.is_offered and not each.is_other]
            known = [
                KnownSense(s.number, "; ".join(filter(None, [s.name, s.definition, s.examples])))
                for s in senses
            ]
            examples = {each for sense in senses for each in re.split(", |\n", sense.examples)}
            unwanted = {
                each
                for each in counts
                if is_vague(each, own[0].language.vague_nouns) or briefly(each) in examples
            }
            yield question_about(
                word.lemma,
                word.pos,
                own,
                counts,
                known,
                unwanted=unwanted,
                may_add_senses=not known,
            )

    def deliver(self, rows: Sequence[StoredQuestion]) -> None:
        for row in rows:
            propose_suggestion(row.word, row.suggestion, row.model)

    def url_to_check(self, rows: QuerySet[SampleWordQuestion]) -> str | None:
        first = self.owner.words.filter(proposals__model__gt="", questions__in=rows).first()
        return f"{first.get_absolute_url()}#proposals" if first else None
