"""How a lexical sample can have been made."""

from annotation.core.campaigns.origins import Imported, Origin
from annotation.core.senses.plan import Plan


class AddedWords(Plan, frozen=True, kw_only=True):
    """A later draw of further words."""

    corpus: str
    words: tuple[str, ...]


class DrawnSample(Origin, frozen=True, kw_only=True, tag="drawn"):
    plan: Plan
    additions: tuple[AddedWords, ...] = ()


class ImportedSample(Imported, frozen=True, kw_only=True, tag="imported"):
    additions: tuple[AddedWords, ...] = ()


SAMPLE_ORIGINS = (DrawnSample, ImportedSample)
