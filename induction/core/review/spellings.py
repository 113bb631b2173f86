"""What an inventory does with spellings: linguists' rulings on them, and entries that they join."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec import field
from msgspec.structs import replace

from huwic_base.i18n import gettext as _
from induction.core.corpus.spellings import Spellings
from induction.core.review.entries import NOBODY, Attribution, Entry, Sense, listed_in, next_id
from induction.core.review.values import Value, Word, unique


class SpellingRuling(Value, frozen=True):
    """A linguist joined a spelling to the word `same_as`, or with None made it a word apart."""

    spelling: Word
    same_as: Word | None
    attribution: Attribution = field(default=NOBODY, name="signed")

    def describe(self) -> str:
        """The ruling as a sentence, in the reader's language."""
        if self.same_as is None:
            return _("“{spelling}” is a word of its own.").format(spelling=self.spelling)
        message = _("“{spelling}” is a spelling of “{word}”.")
        return message.format(spelling=self.spelling, word=self.same_as)


def spellings_under(rulings: Iterable[SpellingRuling], language: str) -> Spellings:
    """The language's rules, as amended by these rulings."""
    return Spellings(language, {each.spelling: each.same_as for each in rulings})


def is_undecided(entry: Entry) -> bool:
    """Whether the entry is only a list of open senses, with no decision or note."""
    return entry == Entry(entry.adjective, tuple(s for s in entry.senses if s.is_open))


def with_senses_of(entry: Entry, other: Entry, spellings: Spellings) -> Entry:
    """The entry with the open senses of another spelling of its word.

    One that has the near-synonyms of an open sense here gives its nouns to that sense. Nouns that
    the entry has listed stay where they are.
    """
    own = spellings.key(entry.adjective)

    def near_synonyms(sense: Sense) -> frozenset[str]:
        return frozenset(map(spellings.key, sense.words)) - {own}

    alike = {near_synonyms(s): s.id for s in entry.senses if s.is_open and near_synonyms(s)}
    listed = spellings.by_key(listed_in(entry.senses))
    for sense in other.senses:
        nouns = tuple(noun for noun in sense.nouns if spellings.key(noun) not in listed)
        alike_id = alike.get(near_synonyms(sense))
        if alike_id and not sense.gloss:
            entry = entry.with_senses(entry.sense(alike_id).with_nouns(nouns))
        elif nouns or sense.gloss:
            words = unique(entry.adjective if spellings.key(w) == own else w for w in sense.words)
            number = next_id(entry.senses)
            entry = entry.with_senses(replace(sense, id=number, words=words, nouns=nouns))
    return entry


def accepted_once(entries: Iterable[Entry], spellings: Spellings) -> Iterator[Sequence[Sense]]:
    """Each entry's accepted senses, such that no phrase is in them twice by way of two spellings.

    A noun that two senses of an entry have tells neither from the other, and is left out of both.
    Of two entries for one word, the earlier keeps a noun.
    """
    taken: defaultdict[str, set[str]] = defaultdict(set)
    for entry in entries:
        earlier = taken[spellings.key(entry.adjective)]
        own = [(sense, spellings.by_key(sense.nouns)) for sense in entry.accepted]
        senses_with = Counter(key for _sense, nouns in own for key in nouns)
        free = {key for key, count in senses_with.items() if count == 1} - earlier
        earlier.update(senses_with)
        yield [
            replace(sense, nouns=tuple(nouns[key] for key in nouns if key in free))
            for sense, nouns in own
        ]
