"""Training CBOW vectors with gensim.

gensim is fastest when its threads read a file themselves, but then an epoch cannot be stopped and
its threads' shares of the file only roughly meet. So the text is first written out in slices, and
each thread trains on one whole slice at a time: as fast, exact, and stopped within a second.
"""

import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from gensim.matutils import zeros_aligned
from gensim.models import Word2Vec
from gensim.models.word2vec_corpusfile import CythonVocab, train_epoch_cbow

from huwic_base.errors import BadInput
from huwic_base.i18n import gettext as _
from huwic_base.progress import SILENT, Progress
from induction.core.vectors.limits import check_size
from induction.core.vectors.settings import TrainingSettings
from induction.core.vectors.store import Made, batches_of, write_store

SLICE_TOKENS = 200_000
MAX_SENTENCE_TOKENS = 2_000
MAX_COUNTED_FORMS = 30_000_000
USABLE_TOKENS = 10_000_000
MAX_THREADS = 16

# gensim splits its file at ASCII white space, which a form such as "new york" may contain.
_SPACE_STAND_IN = "\x1f"
_HIDE_SPACES = str.maketrans(dict.fromkeys(" \t\n\r\v\f", _SPACE_STAND_IN))


@dataclass(frozen=True)
class _Slice:
    path: Path
    sentences: int
    tokens: int


def train_vectors(
    sentences: Iterable[list[str]],
    folder: Path,
    settings: TrainingSettings,
    progress: Progress = SILENT,
) -> Made:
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
    words = [form.replace(_SPACE_STAND_IN, " ") for form in model.wv.index_to_key]
    store = write_store(folder, batches_of(words, model.wv.vectors, progress), settings.dimensions)
    return Made(store, _warnings(tokens))


def _write_slices(
    sentences: Iterable[list[str]], scratch: Path, progress: Progress
) -> tuple[list[_Slice], Counter[str]]:
    progress.stage(_("Reading the text"))
    slices: list[_Slice] = []
    forms: Counter[str] = Counter()
    rarest_kept = 1
    for lines, tokens in _groups(sentences):
        piece = _Slice(scratch / f"{len(slices)}.txt", len(lines), len(tokens))
        piece.path.write_bytes("\n".join([*lines, ""]).encode())
        slices.append(piece)
        forms.update(tokens)
        if len(forms) > MAX_COUNTED_FORMS:  # as word2vec does, to keep the count within memory
            rarest_kept += 1
            forms = Counter({form: n for form, n in forms.items() if n >= rarest_kept})
        progress.advance(piece.tokens)
    del forms[""]
    return slices, forms


def _groups(sentences: Iterable[list[str]]) -> Iterator[tuple[list[str], list[str]]]:
    """A slice's worth of lines at a time, with all their tokens."""
    lines: list[str] = []
    tokens: list[str] = []
    for sentence in sentences:
        # gensim drops the end of a very long sentence, so such a one is cut into several.
        for at in range(0, len(sentence), MAX_SENTENCE_TOKENS):
            forms = sentence[at : at + MAX_SENTENCE_TOKENS]
            line = " ".join(forms)
            if line.count(" ") >= len(forms) or not line.isprintable():
                forms = [form.translate(_HIDE_SPACES) for form in forms]
                line = " ".join(forms)
            lines.append(line)
            tokens += forms
        if len(tokens) >= SLICE_TOKENS:
            yield lines, tokens
            lines, tokens = [], []
    if lines:
        yield lines, tokens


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
        workers=1,
    )
    model.build_vocab_from_freq(frequent)
    return model


def _train(model: Word2Vec, schedule: list[_Slice], progress: Progress) -> int:
    """Returns how many tokens were trained on, after the frequent ones were thinned out."""
    vocabulary = CythonVocab(model.wv)
    # To gensim each slice is an epoch, so the learning rate falls evenly over the schedule.
    model.epochs = len(schedule)

    def train_slice(step: int) -> tuple[int, int, int]:
        piece = schedule[step]
        work, context = (zeros_aligned(model.layer1_size, dtype=np.float32) for _ in range(2))
        tally: tuple[int, int, int] = train_epoch_cbow(
            model,
            corpus_file=str(piece.path),
            offset=0,
            _cython_vocab=vocabulary,
            _cur_epoch=step,
            _expected_examples=piece.sentences,
            _expected_words=sys.maxsize,  # so that it reads to the end
            _work=work,
            _neu1=context,
            compute_loss=False,
        )
        return tally

    trained = 0
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_THREADS))
    try:
        for _sentences, used, seen in pool.map(train_slice, range(len(schedule))):
            trained += used
            progress.advance(seen)
    finally:
        pool.shutdown(cancel_futures=True)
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
