"""Reading vectors."""

from django.utils.translation import gettext as _

from huwic_base.errors import NotFound
from induction.vectors.models import Vectors

# Files list the frequent words first, and the rare ones are mostly misspellings.
NEAREST_AMONG = 200_000


def nearest_words(vectors: Vectors, word: str, *, count: int = 20) -> list[tuple[str, float]]:
    """With their cosines, from the nearest on."""
    nearest = vectors.store.nearest(word.strip(), count, among=NEAREST_AMONG)
    if nearest is None:
        raise NotFound(_("“{word}” has no vector in {name}.").format(word=word, name=vectors.name))
    return nearest
