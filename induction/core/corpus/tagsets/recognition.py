"""Tells which tagset a file's tags are of."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import chain

from induction.core.corpus.tagsets.analysis import UNKNOWN
from induction.core.corpus.tagsets.registry import ANALYSERS, analyse


def recognise_tagset(tags: Iterable[str]) -> str | None:
    """The tagset that knows the most of these tags, if it knows at least a third.

    >>> recognise_tagset(["Tf", "Afp-sn", "Nn-sn"])
    'msd'
    """
    # The part of speech comes first in every tagset, and is enough to go by.
    distinct = set(map(_first_part, tags)) - {"", "_"}
    known = Counter(chain.from_iterable(map(_tagsets_that_know, distinct)))
    best = max(ANALYSERS, key=known.__getitem__)
    return best if known[best] and 3 * known[best] >= len(distinct) else None


def tagset_of(tags: Mapping[str, set[str]]) -> str:
    """The tagset of these tags by column, or "". UD is preferred if it has its features."""
    universal = recognise_tagset(tags.get("upos", ()))
    if universal == "ud" and any("=" in features for features in tags.get("feats", ())):
        return "ud"
    own = recognise_tagset(tags.get("xpos", ()))
    # Many tags of other tagsets begin like one of CLAWS's, so UD outranks it.
    return (universal if own in (None, "claws") and universal else own) or ""


@lru_cache(maxsize=1 << 12)
def _first_part(tag: str) -> str:
    """A tag without its features or further morphs: "[/Adj]" of "[/Adj][Nom]"."""
    return re.split(r"[ |\]]", tag)[0] + "]" * tag.startswith("[")


@lru_cache(maxsize=1 << 12)
def _tagsets_that_know(tag: str) -> list[str]:
    return [tagset for tagset in ANALYSERS if analyse(tagset, tag).pos != UNKNOWN]
