"""Training static vectors with gensim, from nothing or from earlier ones."""

import os
from collections.abc import Container, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file

from lexloom.terminal.progress import bar
from lexloom.vectors.table import Matrix, WordVectors

_WORDS, _WEIGHTS = "words.parquet", "weights.safetensors"


class Model(NamedTuple):
    words: list[str]
    counts: NDArray[np.int64]  # in the last text trained on; 0 for a word only carried over
    vectors: Matrix
    contexts: Matrix

    def trained(self) -> WordVectors:
        """Without the words carried over, which would look perfectly stable."""
        rows = np.flatnonzero(self.counts)
        return WordVectors([self.words[row] for row in rows], self.vectors[rows])

    def save(self, folder: Path) -> None:
        pq.write_table(pa.table({"word": self.words, "count": self.counts}), folder / _WORDS)
        save_file({"vectors": self.vectors, "contexts": self.contexts}, folder / _WEIGHTS)

    @classmethod
    def load(cls, folder: Path) -> "Model":
        words, counts = pq.read_table(folder / _WORDS)
        return cls(words.to_pylist(), counts.to_numpy(), **load_file(folder / _WEIGHTS))


@contextmanager
def epoch_bar(title: str, epochs: int) -> Iterator[list[Any]]:
    """Yields the `callbacks` that move a progress bar."""
    from gensim.models.callbacks import CallbackAny2Vec

    with bar(title, epochs, "epochs") as progress:
        ticker = CallbackAny2Vec()
        ticker.on_epoch_end = lambda model: progress.update()
        yield [ticker]


def word2vec(
    text: Path,
    size: int,
    counts: Mapping[str, int],
    start: Mapping[str, tuple[Matrix, Matrix]],
    frozen: Container[str] = (),
    *,
    dimensions: int,
    epochs: int,
    threads: int | None,
    **options: Any,
) -> Model:
    """On a text of `size` words. `start` has vectors and contexts. One thread is reproducible."""
    from gensim.models import Word2Vec

    workers = threads or int(os.environ.get("OMP_NUM_THREADS") or os.cpu_count() or 1)
    # A new model, since gensim's own continuation keeps the old text's counts for its negatives.
    model: Any = Word2Vec(vector_size=dimensions, min_count=1, workers=workers, **options)
    model.build_vocab_from_freq(counts)
    words = model.wv.index_to_key
    for row, word in enumerate(words):
        if word in start:
            model.wv.vectors[row], model.syn1neg[row] = start[word]
    model.wv.vectors_lockf = np.array([word not in frozen for word in words], np.float32)
    with epoch_bar("Training", epochs) as callbacks:
        model.train(corpus_file=str(text), total_words=size, epochs=epochs, callbacks=callbacks)
    return Model(words, np.array([counts[x] for x in words]), model.wv.vectors, model.syn1neg)
