from induction.models.corpora import Corpus
from induction.models.inventories import Adjective, Batch, Inventory, Revision
from induction.models.runs import Candidate, Run, Standing
from induction.models.sweeps import PointOutcome, Sweep, SweepPoint
from induction.models.vectors import Vectors

__all__ = [
    "Adjective",
    "Batch",
    "Candidate",
    "Corpus",
    "Inventory",
    "PointOutcome",
    "Revision",
    "Run",
    "Standing",
    "Sweep",
    "SweepPoint",
    "Vectors",
]
