from induction.models.corpora import Corpus
from induction.models.runs import Candidate, Run, Standing
from induction.models.sweeps import PointOutcome, Sweep, SweepPoint
from induction.models.vectors import Vectors

__all__ = [
    "Candidate",
    "Corpus",
    "PointOutcome",
    "Run",
    "Standing",
    "Sweep",
    "SweepPoint",
    "Vectors",
]
