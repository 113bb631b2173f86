"""The fitted weights of the method's logistic regressions. `scripts/fit` writes them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy.special import expit

from induction.core.classes.algebra import Matrix
from induction.core.classes.word_lists import DATA


@dataclass(frozen=True)
class Weights:
    """A logistic regression on signs, which are named features."""

    intercept: float
    by_sign: Mapping[str, float]

    def chance(self, signs: Mapping[str, Any]) -> Matrix:
        """From 0 to 1, in the shape that the signs have together."""
        terms = (weight * signs[name] for name, weight in self.by_sign.items())
        return np.asarray(expit(self.intercept + sum(terms)), dtype=np.float32)

    @classmethod
    def named(cls, name: str) -> Self:
        """The weights that come with the method under this name."""
        return cls(**json.loads((DATA / f"{name}.weights.json").read_bytes()))

    def save(self, name: str) -> None:
        """Replaces the weights of this name."""
        text = json.dumps(vars(self), indent=2)
        (DATA / f"{name}.weights.json").write_text(text + "\n", "utf-8")
