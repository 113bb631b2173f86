"""The settings for training vectors."""

from dataclasses import asdict, dataclass

from huwic_base.options import Range

RANGES = {
    "dimensions": Range(int, 2, 2000),
    "window": Range(int, 1, 10_000),
    "min_count": Range(int, 1, 1_000_000),
    "epochs": Range(int, 1, 1000),
}


@dataclass(frozen=True)
class TrainingSettings:
    """The defaults are the paper's, or gensim's where it gives none. Checked on creation."""

    dimensions: int = 300
    window: int = 6
    min_count: int = 5
    epochs: int = 5

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            RANGES[name].check(name, value)
