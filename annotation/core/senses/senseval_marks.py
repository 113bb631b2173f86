"""What Senseval's DTD has no place for, in a processing instruction, which other readers skip:

    <?huwic annotation="double" split="train" words_before="12" words_after="30"?>

The words are those of the context that stand outside the target's own sentence. A verb's
separated `preverb` stands `preverb_offset` characters from the start of the head.
"""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING

from msgspec.structs import replace

from annotation.core.campaigns.items import UsageDraft
from annotation.core.senses.sample import SampledUsage

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

_TARGET = "huwic"
SPREAD = "spread"
"""The mark `draw` of a usage that is not random."""


def marks_line(usage: SampledUsage) -> str:
    """The processing instruction for a usage."""
    marks = {
        "annotation": usage.annotation.value,
        "draw": SPREAD if usage.is_spread else "",
        "split": usage.split,
        "words_before": str(len(usage.context.before.split())),
        "words_after": str(len(usage.context.after.split())),
        **_preverb_marks(usage.context),
    }
    pairs = " ".join(f'{name}="{value}"' for name, value in marks.items() if value)
    return f"<?{_TARGET} {pairs}?>"


def marks_of(element: "Element") -> dict[str, str]:
    """The marks of an <instance>, by name. One that another program wrote has none."""
    for node in element:
        if getattr(node, "target", None) == _TARGET:
            return {str(name): str(value) for name, value in node.attrib.items()}
    return {}


def marked_ends(text: str, marks: Mapping[str, str]) -> list[int] | None:
    """Where the target's sentence begins, and where the next one does, if the marks tell.

    >>> marked_ends("Dr. No. A line. Go.", {"words_before": "2", "words_after": "1"})
    [8, 16]
    """
    counts = [marks.get(name, "") for name in ("words_before", "words_after")]
    if not all(re.fullmatch("[0-9]{1,9}", count) for count in counts):
        return None
    starts = [word.start() for word in re.finditer(r"\S+", text)]
    before, after = map(int, counts)
    return [starts[word] for word in (before, len(starts) - after) if 0 <= word < len(starts)]


def with_marked_preverb(draft: UsageDraft, marks: Mapping[str, str]) -> UsageDraft:
    """The usage with its separated preverb, if that stands where the marks say."""
    preverb, offset = marks.get("preverb", ""), marks.get("preverb_offset", "")
    if not preverb.isalpha() or not re.fullmatch("-?[0-9]{1,9}", offset):
        return draft
    start = draft.start + int(offset)
    end = start + len(preverb)
    is_apart = start >= draft.end or (start >= 0 and end <= draft.start)
    if is_apart and draft.text[start:end] == preverb:
        return replace(draft, preverb_start=start, preverb_end=end)
    return draft


def _preverb_marks(context: UsageDraft) -> dict[str, str]:
    if context.preverb_start is None:
        return {}
    return {
        "preverb": context.text[context.preverb_start : context.preverb_end],
        "preverb_offset": str(context.preverb_start - context.start),
    }
