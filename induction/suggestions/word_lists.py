"""What a feature supplies so that a model can be asked about its words."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Self

from django.conf import settings
from django.db.models import QuerySet

from huwic_base.accounts.models import User
from huwic_base.features import import_each
from huwic_base.models import Named
from induction.core.suggestions.questions import Question
from induction.corpus.models import Corpus
from induction.suggestions.models import StoredQuestion

if TYPE_CHECKING:
    from induction.core.corpus.index import CorpusIndex

IndexOf = Callable[[Corpus, str], "CorpusIndex"]


class WordList(ABC):
    """An inventory or a lexical sample. Its subclass is in the feature's module `word_list`."""

    kind: ClassVar[str]
    """It begins the names of its routes."""
    prefix: ClassVar[str]
    """It begins their paths."""
    owner: Named

    @classmethod
    @abstractmethod
    def named(cls, name: str, user: User | None = None) -> Self:
        """Raises unless the user, if there is one, may define its senses."""

    @property
    @abstractmethod
    def language(self) -> str:
        """The code of its words' language."""

    @property
    @abstractmethod
    def url(self) -> str:
        """The page that lists its words."""

    @abstractmethod
    def words(self) -> QuerySet[Any]:
        """Those that are worth a question, the most promising first."""

    @abstractmethod
    def word_named(self, name: str) -> Any:
        """Any of its words, by what `str` gives for it. Raises `NotFound`."""

    @abstractmethod
    def questions(self) -> QuerySet[Any]:
        """Its rows of a subclass of `StoredQuestion`."""

    @abstractmethod
    def sources(self) -> Iterable[tuple[Corpus, str]]:
        """Each corpus, with a part of speech, whose index `ask_about` may want."""

    @abstractmethod
    def ask_about(self, words: Iterable[Any], index_of: IndexOf) -> Iterator[Question | None]:
        """A question for each word, or None where nothing is left to sort."""

    @abstractmethod
    def deliver(self, rows: Sequence[StoredQuestion]) -> None:
        """Puts before the linguists the suggestions that these questions have just got."""

    @abstractmethod
    def url_to_check(self, rows: QuerySet[Any]) -> str | None:
        """The page of the first of these questions' words on which a suggestion still waits."""


def word_list_classes() -> dict[str, type[WordList]]:
    """By their `kind`."""
    import_each("word_list", settings.FEATURES)
    return {each.kind: each for each in WordList.__subclasses__()}
