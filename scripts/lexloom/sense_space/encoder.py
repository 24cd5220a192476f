"""The public way into the sense space."""

import os
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lexloom.encoder import hub
from lexloom.encoder.batches import Span
from lexloom.encoder.devices import resolve_device
from lexloom.encoder.encoder import checked_spans
from lexloom.files.errors import LexloomError
from lexloom.sense_space.engine import SenseEngine
from lexloom.sense_space.weights import read_base, shipped


class SenseEncoder:
    """Vectors for words in context, whose cosine says whether two uses mean the same.

    `language` is an ISO 639 code: English has weights of its own, and all others share one set.
    `weights` names a file that you have trained, and `model` a folder with a copy of the base
    model. `device` and `precision` are those of `Encoder`.
    """

    def __init__(
        self,
        language: str = "en",
        *,
        weights: str | os.PathLike[str] | None = None,
        model: str | os.PathLike[str] | None = None,
        device: str = "auto",
        precision: str = "auto",
    ) -> None:
        code = str(language).lower().replace("_", "-").partition("-")[0]
        if not (code.isalpha() and len(code) in (2, 3)):
            raise LexloomError(f"'{language}' is no language code. Give one such as en or fr.")
        file = Path(weights).expanduser() if weights else shipped(code)
        base = read_base(file)
        folder = hub.fetch(os.fspath(model)) if model else hub.fetch(base.model, base.revision)
        self._engine = SenseEngine(file, folder, resolve_device(device), precision)

    def embed(self, spans: Iterable[Span]) -> NDArray[np.float32]:
        """Unit vectors, spans × width. A span is `(text, start, end)` in code points."""
        checked = checked_spans(spans)
        windows = self._engine.windows(checked)
        return self._engine.run(windows, len(checked))[0].cpu().numpy()
