"""A progress bar for gensim's training."""

from collections.abc import Iterator
from contextlib import contextmanager

from gensim.models.callbacks import CallbackAny2Vec

from lexloom.terminal.progress import bar


@contextmanager
def epoch_bar(title: str, epochs: int) -> Iterator[list[CallbackAny2Vec]]:
    """Yields the `callbacks` that move it."""
    with bar(title, epochs, "epochs") as progress:
        ticker = CallbackAny2Vec()
        ticker.on_epoch_end = lambda model: progress.update()
        yield [ticker]
