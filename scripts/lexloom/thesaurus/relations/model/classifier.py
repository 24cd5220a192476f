"""Small networks that tell a pair's relation from the evidence on it."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.special import expit, logsumexp, softmax

from lexloom.pairs.relations import CLASSES, CONVERSE
from lexloom.thesaurus.relations.pairs import Evidence, Pairs
from lexloom.vectors.table import Matrix

_HIDDEN, _MEMBERS = 96, 3
# The networks learnt from few nouns. On the benchmark's tuned ones, a synonym's odds also rise with
# closeness and with the chance of any relation but `related`, and fall with the words' other likely
# synonyms.
_CLOSENESS, _CLOSE, _TIED, _RIVALS = 5, 0.6, 0.7, 0.3
_PAIRS_AT_ONCE = 20_000


def as_inputs(evidence: Evidence, names: Sequence[str], rows: slice | NDArray[np.int64]) -> Matrix:
    """2 × pairs × columns: each pair as seen from its first word, and from its second."""
    columns = []
    for values in (evidence[name][..., rows] for name in names):
        columns += [values, values[::-1]] if values.ndim == 2 else [np.stack([values, values])]
    return np.stack(columns, axis=-1, dtype=np.float32)


def _network(columns: int) -> torch.nn.Module:
    return torch.nn.Sequential(
        torch.nn.Linear(columns, _HIDDEN),
        torch.nn.SiLU(),
        torch.nn.Dropout(0.1),
        torch.nn.Linear(_HIDDEN, _HIDDEN // 2),
        torch.nn.SiLU(),
        torch.nn.Linear(_HIDDEN // 2, len(CLASSES)),
    )


class Classifier(torch.nn.Module):
    """It gives the same answer whichever word comes first, with broader and narrower swapped."""

    low: torch.Tensor
    high: torch.Tensor
    mean: torch.Tensor
    spread: torch.Tensor
    calibration: torch.Tensor

    def __init__(self, names: Sequence[str], columns: int) -> None:
        super().__init__()
        self.names = list(names)
        for name in ("low", "high", "mean", "spread"):
            self.register_buffer(name, torch.zeros(columns))
        self.register_buffer("calibration", torch.tensor([1.0, 0.0]))
        self.members = torch.nn.ModuleList(_network(columns) for _ in range(_MEMBERS))

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        """Pairs × `CLASSES` × members."""
        # Beyond the range that it was trained on, a network's answers are guesses.
        scaled = (inputs.clamp(self.low, self.high) - self.mean) / self.spread
        first, second = torch.stack([member(scaled) for member in self.members], -1)
        return torch.add(first, second[:, CONVERSE]) / 2

    @torch.inference_mode()
    def logits(self, evidence: Evidence) -> torch.Tensor:
        starts = range(0, evidence[self.names[0]].shape[-1], _PAIRS_AT_ONCE)
        blocks = (as_inputs(evidence, self.names, slice(n, n + _PAIRS_AT_ONCE)) for n in starts)
        return torch.cat([self(torch.from_numpy(block)).mean(2) for block in blocks])

    def chances(self, pairs: Pairs, evidence: Evidence) -> Matrix:
        """Pairs × `CLASSES`, for what each pair's second word is to its first."""
        logits, (slope, shift) = self.logits(evidence).numpy().copy(), self.calibration.tolist()
        others = logsumexp(logits[:, 1:], axis=1)
        closeness = 0.6 * evidence["vectors cosine"] + 0.4 * evidence["closest uses"]
        logits[:, 0] += _CLOSENESS * (closeness - _CLOSE)
        same = expit(logits[:, 0] - others)
        tied = logsumexp(logits[:, :-1], axis=1) - logsumexp(logits, axis=1)
        rivals = np.bincount(pairs.ends.ravel(), np.tile(same, 2))[pairs.ends] - same
        odds = logits[:, 0] - others + _TIED * tied - _RIVALS * np.log(0.3 + 2 * rivals).sum(0)
        logits[:, 0] = others + slope * odds + shift
        chances: Matrix = softmax(logits, axis=1)
        return chances
