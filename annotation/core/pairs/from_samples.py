"""Turns sense-tagged usages into Word-in-Context pairs."""

import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from msgspec import Struct
from msgspec.structs import replace

from annotation.core.campaigns.items import ItemDraft, UsageDraft, span_fault
from annotation.core.formats.labels import DIFFERENT, SAME
from annotation.core.pairs.matching import WantedMix, plan_items
from annotation.core.pairs.recipe import MAX_PER_ADJECTIVE
from annotation.core.senses.sample import NOT_SENSES, WordWithUsages
from huwic_base.options import SEED, Range


class PairingOptions(Struct, frozen=True):
    """How a lexical sample's usages are made into pairs."""

    per_word: int = 20
    coarse: bool = False
    """Whether senses of one coarse group count as the same."""
    verify: bool = False
    """Whether the labels are only presupposed, for annotators to judge, and not final."""
    seed: int = 0

    def __post_init__(self) -> None:
        Range(int, 1, MAX_PER_ADJECTIVE).check("per_word", self.per_word)
        SEED.check("seed", self.seed)


def pairs_of(word: WordWithUsages, options: PairingOptions) -> Iterator[ItemDraft]:
    """A word's pairs: half of each label where the senses allow it, and no sentence twice."""
    rng = random.Random(f"{options.seed} {word.lexeme}")
    by_sense = _usages_by_sense(word, options.coarse)
    names = sorted(by_sense)
    for name in names:
        rng.shuffle(by_sense[name])
    distinctions = dict.fromkeys(combinations(range(len(names)), 2), 1.0)
    wanted = WantedMix.share(options.per_word, 50)
    for edge in plan_items([len(by_sense[name]) for name in names], distinctions, wanted, rng):
        usages = [by_sense[names[sense]].pop() for sense in edge]
        rng.shuffle(usages)
        label = SAME if edge[0] == edge[1] else DIFFERENT
        yield ItemDraft(
            word.lexeme.lemma,
            tuple(usages),
            word.lexeme.pos,
            presupposed=label,
            distinction=" | ".join(names[sense] for sense in sorted(set(edge))),
            final_label="" if options.verify else label,
        )


def _usages_by_sense(word: WordWithUsages, coarse: bool) -> dict[str, list[UsageDraft]]:
    """Leaves out "other", whose usages need not mean the same, and usages with several senses."""
    names = {
        sense.id: (coarse and sense.coarse) or sense.name
        for sense in word.senses
        if sense.id not in NOT_SENSES and not sense.retired
    }
    by_sense, seen = defaultdict(list), set()
    for usage in word.usages:
        context = usage.context
        usable = len(usage.senses) == 1 and usage.sense in names and context.text not in seen
        if usable and not span_fault(context.text, context.start, context.end):
            seen.add(context.text)
            by_sense[names[usage.sense]].append(replace(context, sense=names[usage.sense]))
    return by_sense
