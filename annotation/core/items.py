"""Items as plain values, on their way into a campaign."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class UsageDraft:
    """A sentence with its target word. Offsets count code points, end exclusive."""

    text: str
    start: int
    end: int
    noun: str = ""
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


@dataclass(frozen=True, slots=True)
class ItemDraft:
    lemma: str
    usages: tuple[UsageDraft, ...]
    pos: str = "ADJ"
    presupposed: str = ""
    distinction: str = ""
    """The sense, or the two senses, that the item tests, in words."""
    method: str = ""
    rank: int | None = None
    """The induction method that proposed the senses, and the adjective's rank under it."""
    external_id: str = ""
    overlap: int | None = None
    final_label: str = ""
    """For data that arrives already settled."""
