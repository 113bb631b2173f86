"""Items as plain values, on their way into a campaign."""

import re
import unicodedata

from msgspec import Struct

from huwic_base.i18n import gettext as _
from induction.core.corpus.usages import Context

_SPACED = re.compile(r" \S+ ")
_CLITIC = re.compile(r"(?:n['’]t|not|na)\b")
"""English WiC takes "does" for a word in "doesn't"."""


class Fault(Struct, frozen=True, array_like=True):
    """What lowers a sentence's score: a criterion, its factor, and the words at fault."""

    criterion: str
    factor: float
    words: str = ""


class UsageDraft(Struct, frozen=True):
    """A sentence with its target word. Offsets count code points, end exclusive."""

    text: str
    start: int
    end: int
    noun: str = ""
    """The collocate. That of a noun or a verb has its relation, as in "object:kenyér"."""
    sense: str = ""
    """The presupposed sense, by its id within the lemma."""
    before: str = ""
    after: str = ""
    tokens: tuple[tuple[str, str, str, int, int], ...] = ()
    """Lemma, part of speech, tag, start and end of each token, where they are known."""
    corpus: str = ""
    source: str = ""
    document: str = ""
    sentence_number: int | None = None
    score: float | None = None
    """How good an example it is, from 0 to 1, where it was chosen for that."""
    faults: tuple[Fault, ...] = ()
    preverb_start: int | None = None
    preverb_end: int | None = None
    """The offsets of the verb's preverb, if the two are apart."""

    @property
    def context_may_be_unrelated(self) -> bool:
        """Its document has no paragraphs, and so may be shuffled."""
        return Context(self.before, self.after).may_be_unrelated


class ItemDraft(Struct, frozen=True):
    """An item that is not stored yet: its word, its usages, and what is known of its label."""

    lemma: str
    usages: tuple[UsageDraft, ...]
    pos: str = "ADJ"
    presupposed: str = ""
    distinction: str = ""
    """The sense, or the two senses, that the item tests, in words."""
    method: str = ""
    rank: int | None = None
    """The induction method that proposed the senses, and the word's rank under it."""
    similarity: float | None = None
    """The cosine of its two collocates, where that is known."""
    external_id: str = ""
    overlap: int | None = None
    final_label: str = ""
    """For data that arrives already settled."""


def span_fault(text: str, start: int, end: int, *, whole: bool = True) -> str:
    """Why these offsets cannot be those of a word, or nothing if they can.

    Unless `whole` is asked for, a part of a word will do.

    >>> span_fault("🙂 Ez egy szép ház.", 9, 13)
    ''
    >>> span_fault("🙂 Ez egy szép ház.", 10, 14)
    'the offsets 10–14 give “zép ”, which is not a whole word'
    """
    if 0 < start < end < len(text) and _SPACED.fullmatch(text, start - 1, end + 1):
        return ""  # as most are
    if not 0 <= start < end <= len(text):
        cause = _("the offsets {start}–{end} do not lie in a sentence of {length} characters")
        return cause.format(start=start, end=end, length=len(text))
    if (
        text[start].isspace()
        or text[end - 1].isspace()
        or (whole and _is_inside_word(text, start))
        or (whole and _is_inside_word(text, end) and not _CLITIC.match(text, end))
    ):
        cause = _("the offsets {start}–{end} give “{slice}”, which is not a whole word")
        return cause.format(start=start, end=end, slice=text[start:end][:60])
    return ""


def _is_inside_word(text: str, place: int) -> bool:
    """Scripts without letter case, such as Chinese, do not show where their words end."""
    if not 0 < place < len(text) or " " in (pair := text[place - 1 : place + 1]):
        return False
    left, right = pair[0], pair[1]
    if unicodedata.combining(right):
        return True
    return right.islower() and (left.lower() != left.upper() or unicodedata.combining(left) > 0)
