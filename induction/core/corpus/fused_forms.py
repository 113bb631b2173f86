"""Forms that are written as one and counted as several words, as French "du" is "de le"."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

_FUSED = 3
"""The position of the cell that a shard's word has if it begins a fused form."""


def written_forms(words: list[list[str]]) -> tuple[list[str], Sequence[int]]:
    """The forms as they are written and, for each, where the words that it stands for end."""
    if max(map(len, words)) <= _FUSED:  # as in most sentences
        return [word[0] for word in words], range(1, len(words) + 1)
    forms, ends, end = [], [], 0
    while end < len(words):
        word = words[end]
        count, form = word[_FUSED].split(" ", 1) if len(word) > _FUSED else ("1", word[0])
        end = min(end + int(count), len(words))
        forms.append(form)
        ends.append(end)
    return forms, ends


def spans_of_words(
    words: list[list[str]], forms: list[str], ends: Sequence[int], starts: list[int]
) -> tuple[list[str], list[int]]:
    """Each word's letters in the text, and where they start.

    "do" and "n't" each have their own letters in "don't"; "de" and "le" share "du".
    """
    letters: list[str] = []
    offsets: list[int] = []
    for form, (first, end), start in zip(forms, pairwise([0, *ends]), starts, strict=True):
        parts = [word[0] for word in words[first:end]]
        if "".join(parts) == form:
            letters += parts
            offsets += accumulate(map(len, parts[:-1]), initial=start)
        else:
            letters += [form] * len(parts)
            offsets += [start] * len(parts)
    return letters, offsets
