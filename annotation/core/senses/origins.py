"""How a lexical sample can have been made."""

from annotation.core.campaigns.origins import Imported, Origin
from annotation.core.senses.plan import SamplePlan


class AddedWords(SamplePlan, frozen=True, kw_only=True):
    """A later draw of further words."""

    corpus: str
    words: tuple[str, ...]


class DrawnSample(Origin, frozen=True, kw_only=True, tag="drawn"):
    """A lexical sample drawn from a corpus."""

    plan: SamplePlan
    additions: tuple[AddedWords, ...] = ()
    joins_preverbs: bool = False
    """Whether its verbs were drawn with their separated preverbs. Else the tagger's lemmas hold."""
    joins_spellings: bool = False
    """Whether its words were drawn in all their spellings."""


class ImportedSample(Imported, frozen=True, kw_only=True, tag="imported"):
    """A lexical sample read from a Senseval file."""

    additions: tuple[AddedWords, ...] = ()
    joins_preverbs: bool = False
    """As in `DrawnSample`, of the verbs that were added."""
    joins_spellings: bool = False
    """As in `DrawnSample`, of the words that were added."""


SAMPLE_ORIGINS = (DrawnSample, ImportedSample)
