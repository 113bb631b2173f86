"""Other sentences for one place in an item."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass

from annotation.core.campaigns.items import UsageDraft
from annotation.core.pairs.duplicates import UsedSentences, Wording
from annotation.core.pairs.matching import WantedMix
from annotation.core.pairs.usage_pool import UsagePool, UsedInCampaign
from annotation.core.pairs.usage_reader import ScoredUsage, UsageReader
from annotation.core.pairs.words import WordToPair
from huwic_base.errors import Refused
from huwic_base.i18n import gettext as _

MAX_OFFERED = 30
_MAX_PER_COLLOCATE = 6
_MAX_COLLOCATES = 60
_DEPTH = 16
_Rivals = Callable[[Collection[str]], Iterable[str]]


@dataclass(frozen=True)
class Alternatives:
    """Usages that could replace one in an item, the best first.

    They have its sense, and break no constraint of the campaign.
    """

    usages: Sequence[ScoredUsage]
    sense: str
    reader: UsageReader

    @classmethod
    def find(
        cls,
        word: WordToPair | None,
        sense: str,
        text: str,
        reader: UsageReader,
        used: UsedInCampaign,
        rivals_of: _Rivals,
        allows: Callable[[str], bool],
    ) -> "Alternatives":
        """The alternatives to the sentence `text`, which shows the sense with the id `sense`.

        `used` has the phrases and sources of the campaign's other sentences. `rivals_of` is given
        the sentences that were found, and gives those in use that they must not be near.
        Only the collocates that `allows` is true of are offered.
        """
        ids = [each.id for each in word.senses] if word else []
        if word is None or sense not in ids:
            raise Refused(_("This sense is no longer accepted in the inventory. Drop the item."))
        pool, number = UsagePool(word, WantedMix(0, 0), reader, used), ids.index(sense)
        collocates = list(filter(allows, pool.attested[number]))
        phrases = [(word.lemma, collocate) for collocate in collocates[:_MAX_COLLOCATES]]
        for usages in reader.read(phrases, _DEPTH).values():
            pool.add(sorted(usages, key=lambda scored: -scored.score)[:_MAX_PER_COLLOCATE])
        room = used.quotas.room(1)
        offered, unused = [], _without_duplicates(rivals_of, pool.free(number))
        for scored in sorted(unused, key=lambda scored: scored.preference, reverse=True):
            fits = all(room[pattern] > 0 for pattern in used.quotas.limiting(scored.source))
            if fits and scored.usage.noun in collocates and scored.usage.sentence.text != text:
                offered.append(scored)
        return cls(offered[:MAX_OFFERED], sense, reader)

    def draft(self, key: str) -> UsageDraft:
        """The alternative with this key, as an item keeps it."""
        for scored in self.usages:
            if scored.key == key:
                return self.reader.drafts([(scored, self.sense)])[0]
        raise Refused(_("That sentence is no longer on offer. Choose another."))


def _without_duplicates(rivals_of: _Rivals, usages: Sequence[ScoredUsage]) -> list[ScoredUsage]:
    """The usages that are near none of their rivals. They are the fewer, so they are indexed."""
    texts = [scored.usage.sentence.text for scored in usages]
    index = UsedSentences(texts)
    repeated = {words for text in rivals_of(texts) for words in index.like(Wording(text))}
    return [scored for scored in usages if scored.wording.words not in repeated]
