"""Turns sense-tagged usages into Word-in-Context pairs."""

import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from msgspec import Struct
from msgspec.structs import replace

from annotation.core.campaigns.items import ItemDraft, UsageDraft, span_fault
from annotation.core.formats.labels import DIFFERENT, SAME
from annotation.core.pairs.matching import Wanted, match
from annotation.core.pairs.recipe import MAX_PER_ADJECTIVE
from annotation.core.senses.sample import NOT_SENSES, Word
from huwic_base.options import SEED, Range


class Pairing(Struct, frozen=True):
    per_word: int = 20
    coarse: bool = False
    """Whether senses of one coarse group count as the same."""
    verify: bool = False
    """Whether the labels are only presupposed, for annotators to judge, and not final."""
    seed: int = 0

    def __post_init__(self) -> None:
        Range(int, 1, MAX_PER_ADJECTIVE).check("per_word", self.per_word)
        SEED.check("seed", self.seed)


def pairs_of(word: Word, pairing: Pairing) -> Iterator[ItemDraft]:
    """Half of each label where the senses allow it, and no sentence of the word in two pairs."""
    chance = random.Random(f"{pairing.seed} {word.lexeme}")
    stock = _usages_by_sense(word, pairing.coarse)
    names = sorted(stock)
    for name in names:
        chance.shuffle(stock[name])
    rivals = dict.fromkeys(combinations(range(len(names)), 2), 1.0)
    wanted = Wanted.share(pairing.per_word, 50)
    for edge in match([len(stock[name]) for name in names], rivals, wanted, chance):
        usages = [stock[names[sense]].pop() for sense in edge]
        chance.shuffle(usages)
        label = SAME if edge[0] == edge[1] else DIFFERENT
        yield ItemDraft(
            word.lexeme.lemma,
            tuple(usages),
            word.lexeme.pos,
            presupposed=label,
            distinction=" | ".join(names[sense] for sense in sorted(set(edge))),
            final_label="" if pairing.verify else label,
        )


def _usages_by_sense(word: Word, coarse: bool) -> dict[str, list[UsageDraft]]:
    """Two usages tagged "other" need not mean the same, and one with several senses is unclear."""
    names = {
        sense.id: (coarse and sense.coarse) or sense.name
        for sense in word.senses
        if sense.id not in NOT_SENSES and not sense.retired
    }
    stock, seen = defaultdict(list), set()
    for instance in word.instances:
        usage = instance.usage
        usable = len(instance.senses) == 1 and instance.sense in names and usage.text not in seen
        if usable and not span_fault(usage.text, usage.start, usage.end):
            seen.add(usage.text)
            stock[names[instance.sense]].append(replace(usage, sense=names[instance.sense]))
    return stock
