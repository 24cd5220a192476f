"""The public encoder."""

import os
from collections.abc import Iterable, Sequence
from numbers import Integral

import numpy as np
from numpy.typing import NDArray

from lexloom.encoder import hub
from lexloom.encoder.batches import Span
from lexloom.encoder.devices import resolve_device
from lexloom.encoder.engine import Engine
from lexloom.files.errors import LexloomError


class Encoder:
    """Vectors for words in context, from a Hugging Face model's name or folder.

    `device` is auto, cpu, mps, cuda or cuda:N. `precision` is auto (float32, or 16 bits on CUDA),
    float32, bfloat16, float16 or int8.
    """

    def __init__(
        self,
        name: str | os.PathLike[str],
        *,
        revision: str | None = None,
        device: str = "auto",
        precision: str = "auto",
    ) -> None:
        self._name = os.fspath(name)
        folder = hub.fetch(self._name, revision)
        self._engine = Engine(folder, resolve_device(device), precision)

    def embed(self, spans: Iterable[Span], layers: Sequence[int] = (5,)) -> NDArray[np.float32]:
        """An array of layers × spans × width, both in the order asked.

        A span is `(text, start, end)` in code points, end exclusive. Its vector is the mean of the
        pieces that overlap it. Layer 0 is the output of the embeddings.
        """
        if isinstance(layers, Integral) or not len(layers):
            raise LexloomError("Give the layers as a list with at least one, such as [5].")
        hub.check_layers(self._name, self._engine.config, layers)
        checked = checked_spans(spans)
        windows = self._engine.windows(checked)
        return self._engine.run(windows, len(checked), list(map(int, layers))).cpu().numpy()


def checked_spans(spans: Iterable[Span]) -> list[Span]:
    return [_checked(number, span) for number, span in enumerate(spans)]


def _checked(number: int, span: Span) -> Span:
    kinds = (str, Integral, Integral)
    if not (isinstance(span, Sequence) and len(span) == 3 and all(map(isinstance, span, kinds))):
        raise LexloomError(f"Span {number} is not (text, start, end): {span!r:.80}")
    text, start, end = span
    if not 0 <= start < end <= len(text):
        raise LexloomError(
            f"Span {number} runs from {start} to {end}, which is empty or outside its text of "
            f"{len(text)} characters."
        )
    if text[start:end].isspace():
        raise LexloomError(f"Span {number} has no pieces: it is only white space.")
    return text, start, end
