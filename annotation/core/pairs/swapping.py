"""Other sentences for one place in an item."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from annotation.core.campaigns.items import UsageDraft
from annotation.core.pairs.adjectives import Adjective
from annotation.core.pairs.duplicates import UsedSentences, Wording
from annotation.core.pairs.library import Example, Library
from annotation.core.pairs.matching import Wanted
from annotation.core.pairs.stock import Stock, Taken
from huwic_base.errors import Refused
from huwic_base.i18n import gettext as _

MAX_OFFERED = 30
_MAX_PER_NOUN = 6
_MAX_NOUNS = 60
_DEPTH = 16


@dataclass(frozen=True)
class Alternatives:
    """They have the same sense, and break no constraint of the campaign. The best come first."""

    examples: Sequence[Example]
    sense: str
    library: Library

    @classmethod
    def find(
        cls,
        adjective: Adjective | None,
        sense: str,
        text: str,
        library: Library,
        taken: Taken,
        others: Iterable[str],
    ) -> "Alternatives":
        """`others` are the sentences besides `text`, and `taken` has their phrases and sources."""
        ids = [each.id for each in adjective.senses] if adjective else []
        if adjective is None or sense not in ids:
            raise Refused(_("This sense is no longer accepted in the inventory. Drop the item."))
        stock, number = Stock(adjective, Wanted(0, 0), library, taken), ids.index(sense)
        phrases = [(adjective.lemma, noun) for noun in stock.attested[number][:_MAX_NOUNS]]
        for examples in library.read(phrases, _DEPTH).values():
            stock.add(sorted(examples, key=lambda example: -example.score)[:_MAX_PER_NOUN])
        room = taken.quotas.room(1)
        offered, unused = [], _unlike(others, stock.free(number))
        for example in sorted(unused, key=lambda example: example.merit, reverse=True):
            fits = all(room[pattern] > 0 for pattern in taken.quotas.limiting(example.source))
            if fits and example.usage.sentence.text != text:
                offered.append(example)
        return cls(offered[:MAX_OFFERED], sense, library)

    def draft(self, key: str) -> UsageDraft:
        for example in self.examples:
            if example.key == key:
                return self.library.drafts([(example, self.sense)])[0]
        raise Refused(_("That sentence is no longer on offer. Choose another."))


def _unlike(texts: Iterable[str], examples: Sequence[Example]) -> list[Example]:
    """The examples are few, so they are indexed and the texts stream past."""
    index = UsedSentences(example.usage.sentence.text for example in examples)
    used = {words for text in texts for words in index.like(Wording(text))}
    return [example for example in examples if example.wording.words not in used]
