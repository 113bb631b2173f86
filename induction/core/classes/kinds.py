"""How concrete a noun is. The commonest change of meaning leads from things to abstractions."""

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
_SHARPNESS = 8


def concreteness(nouns: Matrix, column_of: Mapping[str, int], language: str) -> Matrix:
    """From 0 to 1 for each noun: how much more it is like a thing than like the other kinds.

    Where a language has no prototypes, or the corpus lacks a kind, all nouns are alike.
    """
    kinds = [
        [column_of[word] for word in words.split() if word in column_of]
        for words in PROTOTYPES.get(language, [""])
    ]
    if not all(kinds):
        return np.zeros(len(nouns), dtype=np.float32)
    centres = np.array([nouns[columns].mean(axis=0) for columns in kinds])
    return np.asarray(softmax(_SHARPNESS * nouns @ centres.T, axis=1)[:, 0])
