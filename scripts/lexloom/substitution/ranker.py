"""The slot ranker of one or more models, with a share for what a masked model expects."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from lexloom.encoder import hub
from lexloom.encoder.engine import Engine
from lexloom.substitution.masked import MaskedModel
from lexloom.substitution.slot_ranker import SlotRanker
from lexloom.substitution.slots import Slot
from lexloom.terminal.progress import warn

AT_ONCE = 100  # slots, whose candidates' vectors are held together


class Ranker:
    def __init__(
        self,
        models: Sequence[Path],
        device: torch.device,
        precision: str,
        *,
        layers: Sequence[Sequence[int] | None],
        weights: Sequence[float],
        side: int,
        one_pass: bool,
        expectation: float,
    ) -> None:
        """`layers` and `weights` go with `models`. The first model is also the masked one."""
        engines = (Engine(folder, device, precision) for folder in models)
        self._rankers = [
            SlotRanker(*own, side, one_pass=one_pass) for own in zip(engines, layers, strict=True)
        ]
        self._weights = weights
        self._masked_model, self._expectation = (models[0], device, side), expectation
        if expectation and not hub.fills_masks(models[0]):
            warn(f"{models[0]} is no masked language model, so blend.expectation counts as 0.")
            self._expectation = 0

    @cached_property
    def masked(self) -> MaskedModel:
        return MaskedModel(*self._masked_model)

    def scores(self, slots: Sequence[Slot]) -> list[NDArray[np.float32]]:
        by_model = (ranker.scores(slots) for ranker in self._rankers)
        scores = [np.dot(self._weights, own) for own in zip(*by_model, strict=True)]
        if self._expectation:
            for own, expected in zip(scores, self.masked.scores(slots), strict=True):
                own += self._expectation * expected
        return scores
