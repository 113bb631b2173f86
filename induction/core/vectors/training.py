"""Training CBOW vectors with gensim.

gensim reports nothing within an epoch, and cannot be stopped there. So the text is written out in
slices, and gensim is given one slice at a time: between two, progress is shown and a job can stop.
"""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import msgspec
import numpy as np
from gensim.models import Word2Vec

from huwic_base.errors import BadInput
from huwic_base.i18n import gettext as _
from huwic_base.progress import SILENT, Progress
from induction.core.vectors.limits import check_size
from induction.core.vectors.settings import TrainingSettings
from induction.core.vectors.store import VectorsResult, batches_of, write_store

SLICE_TOKENS = 500_000
MAX_SENTENCE_TOKENS = 2_000
MAX_COUNTED_FORMS = 30_000_000
USABLE_TOKENS = 10_000_000
MAX_THREADS = 16


class _Slice(NamedTuple):
    path: Path
    """A JSON list of sentences, each a list of forms."""
    tokens: int


def train_vectors(
    sentences: Iterable[list[str]],
    folder: Path,
    settings: TrainingSettings,
    progress: Progress = SILENT,
) -> VectorsResult:
    """Train on the sentences, which are read once, and store the vectors in `folder`."""
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder) as scratch:
        slices, forms = _write_slices(sentences, Path(scratch), progress)
        tokens = sum(piece.tokens for piece in slices)
        model = _untrained_model(forms, tokens, settings, folder)
        del forms
        message = _("{tokens:,} tokens; {words:,} word forms are frequent enough to get a vector.")
        progress.log(message.format(tokens=tokens, words=len(model.wv)))
        progress.stage(_("Training vectors"), tokens * settings.epochs)
        trained = _train(model, slices * settings.epochs, progress)
    if not trained:
        message = _("No word was trained: {tokens:,} tokens are far too few. Use more text.")
        raise BadInput(message.format(tokens=tokens))
    batches = batches_of(model.wv.index_to_key, model.wv.vectors, progress)
    store = write_store(folder, batches, settings.dimensions)
    return VectorsResult(store, _warnings(tokens))


def _write_slices(
    sentences: Iterable[list[str]], scratch: Path, progress: Progress
) -> tuple[list[_Slice], Counter[str]]:
    progress.stage(_("Reading the text"))
    slices: list[_Slice] = []
    forms: Counter[str] = Counter()
    rarest_kept = 1
    for group in _groups(sentences):
        piece = _Slice(scratch / f"{len(slices)}.json", sum(map(len, group)))
        piece.path.write_bytes(msgspec.json.encode(group, enc_hook=str))  # for NumPy's strings
        slices.append(piece)
        forms.update(chain.from_iterable(group))
        if len(forms) > MAX_COUNTED_FORMS:  # as word2vec does, to keep the count within memory
            rarest_kept += 1
            forms = Counter({form: n for form, n in forms.items() if n >= rarest_kept})
        progress.advance(piece.tokens)
    del forms[""]
    return slices, forms


def _groups(sentences: Iterable[list[str]]) -> Iterator[list[list[str]]]:
    """A slice's worth of sentences at a time."""
    group: list[list[str]] = []
    tokens = 0
    for sentence in sentences:
        # gensim drops the end of a very long sentence, so such a one is cut into several.
        for start in range(0, len(sentence), MAX_SENTENCE_TOKENS):
            group.append(sentence[start : start + MAX_SENTENCE_TOKENS])
        tokens += len(sentence)
        if tokens >= SLICE_TOKENS:
            yield group
            group, tokens = [], 0
    if group:
        yield group


def _untrained_model(
    forms: Counter[str], tokens: int, settings: TrainingSettings, folder: Path
) -> Word2Vec:
    frequent = {form: n for form, n in forms.items() if n >= settings.min_count}
    if len(frequent) < 2:
        message = _(
            "The text is too small to train on: in its {tokens:,} tokens, fewer than two word "
            "forms occur {minimum:,} times. Use more text, or lower min-count."
        )
        raise BadInput(message.format(tokens=tokens, minimum=settings.min_count))
    check_size(_("The vocabulary"), len(frequent), settings.dimensions, folder)
    model = Word2Vec(
        vector_size=settings.dimensions,
        window=settings.window,
        min_count=settings.min_count,
        sg=0,
        workers=min(os.cpu_count() or 1, MAX_THREADS),
    )
    model.build_vocab_from_freq(frequent)
    return model


def _train(model: Word2Vec, schedule: list[_Slice], progress: Progress) -> int:
    """Returns how many tokens were trained on, after the frequent ones were thinned out."""
    # The learning rate falls evenly over all the tokens of the schedule.
    starts = np.cumsum([0, *(piece.tokens for piece in schedule)])
    rates = np.interp(starts, [0, starts[-1]], [model.alpha, model.min_alpha]).tolist()
    trained = 0
    for step, piece in enumerate(schedule):
        used, seen = model.train(
            msgspec.json.decode(piece.path.read_bytes()),
            total_words=piece.tokens,
            epochs=1,
            start_alpha=rates[step],
            end_alpha=rates[step + 1],
        )
        trained += used
        progress.advance(seen)
    return trained


def _warnings(tokens: int) -> list[str]:
    if tokens >= USABLE_TOKENS:
        return []
    message = _(
        "The text was too small to give usable vectors: {tokens:,} tokens, where it takes about "
        "{usable:,}. Many unrelated words will look alike. Train on more text, add ready-made "
        "vectors, or do without: the method “classes” needs none."
    )
    return [message.format(tokens=tokens, usable=USABLE_TOKENS)]
