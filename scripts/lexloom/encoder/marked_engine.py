"""Running a model with target markers: an input for each use, pooled whole."""

from collections.abc import Sequence
from pathlib import Path

import torch

from lexloom.encoder import loading
from lexloom.encoder.batches import Span, Window
from lexloom.encoder.engine import Engine
from lexloom.encoder.markers import MARKERS, Marking


class MarkedEngine(Engine):
    def __init__(
        self, marking: Marking, folder: Path, device: torch.device, precision: str = "auto"
    ) -> None:
        super().__init__(folder, device, precision)
        self._marking = marking
        self._markers = loading.load_tokenizer(folder).convert_tokens_to_ids(list(MARKERS))

    def windows(self, spans: Sequence[Span], unreadable: list[int] | None = None) -> list[Window]:
        """The word and its two sides are cut into pieces apart, as in the model's training."""
        splitter, (opening, closing) = self.splitter, self._markers
        room = min(self._marking.length, splitter.max_length) - len(
            splitter.prefix + splitter.suffix
        )
        parts = [x for text, a, b in spans for x in (text[:a], text[a:b], text[b:])]
        pieces, windows = (found.ids for found in splitter.split(parts)), []
        for number, (left, word, right) in enumerate(zip(pieces, pieces, pieces, strict=True)):
            word = [opening, *word[: room - 2], closing]
            if len(left + word + right) > room:
                side = (room - len(word)) // 2
                left, right = left[max(len(left) - side, 0) :], right[:side]
            ids = [*splitter.prefix, *left, *word, *right, *splitter.suffix]
            pooled = range(len(ids) if self._marking.pooling == "mean" else 1)
            windows.append(Window(ids, [(number, list(pooled))]))
        return sorted(windows, key=lambda window: -len(window.ids))
