"""Reading vectors."""

from django.utils.translation import gettext as _

from huwic_base.errors import NotFound
from induction.core.vectors.limits import NEAREST_AMONG
from induction.vectors.models import Vectors


def nearest_words(vectors: Vectors, word: str, *, count: int = 20) -> list[tuple[str, float]]:
    """With their cosines, from the nearest on."""
    nearest = vectors.store.nearest(word.strip(), count, among=NEAREST_AMONG)
    if nearest is None:
        raise NotFound(_("“{word}” has no vector in {name}.").format(word=word, name=vectors.name))
    return nearest
