"""Whether a noun is a thing, an abstraction or a person. Meanings often change with the kind."""

from collections.abc import Mapping

import numpy as np
from scipy.special import softmax

from induction.core.classes.algebra import Matrix

# Things, abstractions and people. The everyday words only point out three directions among
# the nouns of the corpus at hand.
PROTOTYPES = {
    "hu": (
        "kő asztal fal ruha víz kéz fa ház",
        "gondolat érzés ok vélemény helyzet öröm cél kapcsolat",
        "ember asszony férfi gyermek barát katona",
    ),
    "en": (
        "stone table wall dress water hand tree house",
        "thought feeling reason opinion situation joy goal relationship",
        "person woman man child friend soldier",
    ),
    "fr": (
        "pierre table mur robe eau main arbre maison",
        "pensée sentiment raison opinion situation joie but relation",
        "personne femme homme enfant ami soldat",
    ),
}
THING = 0
_SHARPNESS = 8


def kinds_of(nouns: Matrix, column_of: Mapping[str, int], language: str) -> Matrix:
    """For each noun vector, its shares of thing, abstraction and person, which add up to 1.

    Where a language has no prototypes, or the corpus lacks a kind, all nouns are abstractions.
    """
    kinds = [
        [column_of[word] for word in words.split() if word in column_of]
        for words in PROTOTYPES.get(language, [""])
    ]
    if not all(kinds):
        return np.tile(np.array([0, 1, 0], dtype=np.float32), (len(nouns), 1))
    centres = np.array([nouns[columns].mean(axis=0) for columns in kinds])
    return np.asarray(softmax(_SHARPNESS * nouns @ centres.T, axis=1))
