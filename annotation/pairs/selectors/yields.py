"""Why a draw got fewer items from some words than it asked for."""

from collections import Counter
from collections.abc import Iterable

from django.utils.translation import ngettext_lazy

from annotation.core.pairs.yields import YieldLimit

_SENTENCES = {
    YieldLimit.COLLOCATES: ngettext_lazy(
        "{count:,} word ran out of collocates.", "{count:,} words ran out of collocates.", "count"
    ),
    YieldLimit.SENTENCES: ngettext_lazy(
        "{count:,} word ran out of usable sentences.",
        "{count:,} words ran out of usable sentences.",
        "count",
    ),
    YieldLimit.UNATTESTED: ngettext_lazy(
        "{count:,} word ran out of phrases that the corpora have.",
        "{count:,} words ran out of phrases that the corpora have.",
        "count",
    ),
    YieldLimit.QUOTA: ngettext_lazy(
        "{count:,} word was held back by a quota.",
        "{count:,} words were held back by a quota.",
        "count",
    ),
    YieldLimit.SUSPENDED: ngettext_lazy(
        "{count:,} word has a suspended distinction.",
        "{count:,} words have a suspended distinction.",
        "count",
    ),
    YieldLimit.SIMILARITY: ngettext_lazy(
        "{count:,} word ran out of hard pairs.", "{count:,} words ran out of hard pairs.", "count"
    ),
    YieldLimit.ONE_SENSE: ngettext_lazy(
        "{count:,} word has only one accepted sense.",
        "{count:,} words have only one accepted sense.",
        "count",
    ),
}


def limits_in_words(limits: Iterable[YieldLimit]) -> list[str]:
    """A sentence for each limit that some words met, the commonest first."""
    counts = Counter(limit for limit in limits if limit != YieldLimit.FULL)
    return [_SENTENCES[limit].format(count=count) for limit, count in counts.most_common()]
