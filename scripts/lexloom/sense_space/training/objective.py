"""A use is drawn to its sense's definition, as in Blevins and Zettlemoyer (2020).

It competes with the other senses of its word, and with all the senses in its batch, so that uses
of different words can be compared too.
"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from lexloom.encoder.batches import Window, by_budget
from lexloom.sense_space.training.trainer import GROUP_TOKENS, GROUPS, Batch, Objective, numbers_in

WIDTH = 256
# Low, so that near senses stay near: WordNet's are finer than anyone's sense of "the same".
_SHARPNESS = 5
_ACROSS_WORDS = 0.5
_DROPOUT = 0.2
_CATEGORIES, _CATEGORY_WEIGHT = 45, 0.5
_LEAST_SPREAD = 0.01
_FULL_WORTH = 0.05  # a sentence with less weight a token is left out of some epochs
_ONE_SENSE_WEIGHT = 0.3


def describe_synsets(
    definitions: Tensor, linked: Sequence[list[int]], categories: Sequence[int]
) -> Tensor:
    """Each one's definition, the mean of its linked synsets' and its lexicographer's file."""
    centred = functional.normalize(definitions - definitions.mean(0))
    around = torch.stack([centred[others or [n]].mean(0) for n, others in enumerate(linked)])
    category = functional.one_hot(torch.tensor(categories), _CATEGORIES) * _CATEGORY_WEIGHT
    return torch.cat([centred, around, category], 1)


class Tags(NamedTuple):
    """For each use, its synset and all those of its word."""

    synsets: list[int]
    senses: list[list[int]]

    def weights(self) -> NDArray[np.float32]:
        """A rare sense's uses count for more, or the commonest sense would be all it learns."""
        counts = Counter(self.synsets)
        share = [1 if len(rivals) > 1 else _ONE_SENSE_WEIGHT for rivals in self.senses]
        return np.array(np.array([counts[x] for x in self.synsets]) ** -0.5 * share, np.float32)


def _batches(
    windows: Sequence[Window], weights: NDArray[np.float32], epochs: int, seed: int
) -> Iterator[Batch]:
    draw = random.Random(seed)
    worth = [weights[numbers_in([[x]])].sum() / len(x.ids) / _FULL_WORTH for x in windows]
    most = min(1, max(worth))
    for _ in range(epochs):
        kept = [x for x, value in zip(windows, worth, strict=True) if draw.random() * most < value]
        kept.sort(key=lambda window: (len(window.ids), draw.random()))
        groups = list(by_budget(kept, GROUP_TOKENS))
        draw.shuffle(groups)
        yield from (groups[n : n + GROUPS] for n in range(0, len(groups), GROUPS))


class ToDefinitions(Objective):
    """Every tagged word of a sentence is learnt from in one pass."""

    synsets: Tensor
    mean: Tensor
    spread: Tensor

    def __init__(
        self, synsets: Tensor, windows: Sequence[Window], tags: Tags, epochs: int, seed: int
    ) -> None:
        super().__init__()
        self.register_buffer("synsets", synsets)
        self._tags, weights = tags, tags.weights()
        self.batches = list(_batches(windows, weights, epochs, seed))
        in_a_batch = weights[numbers_in([windows])].sum() / len(self.batches) * epochs
        self._weights = weights / in_a_batch

    def start(self, sample: Tensor) -> None:
        self.register_buffer("mean", sample.mean(0))
        self.register_buffer("spread", sample.std(0).clamp_min(_LEAST_SPREAD))
        self.from_states = nn.Linear(sample.shape[1], WIDTH, bias=False)
        axes = torch.linalg.eigh(self.synsets.T @ self.synsets).eigenvectors[:, -WIDTH:]
        self.to_space = nn.Parameter(functional.pad(axes, (0, WIDTH - axes.shape[1])))

    def head(self) -> tuple[Tensor, Tensor]:
        return self.from_states.weight / self.spread, self.mean

    def forward(self, states: Tensor, numbers: list[int]) -> Tensor:
        synsets = [self._tags.synsets[n] for n in numbers]
        senses = [self._tags.senses[n] for n in numbers]
        column = {x: n for n, x in enumerate(sorted(set().union(*senses)))}
        targets = functional.normalize(self.synsets[list(column)] @ self.to_space)
        standard = functional.dropout((states - self.mean) / self.spread, _DROPOUT)
        scores = _SHARPNESS * functional.normalize(self.from_states(standard)) @ targets.T
        is_rival = torch.zeros(scores.shape, dtype=torch.bool)
        rows = [row for row, rivals in enumerate(senses) for _ in rivals]
        is_rival[rows, [column[x] for rivals in senses for x in rivals]] = True
        within = scores.masked_fill(~is_rival.to(scores.device), -torch.inf)
        right = scores[range(len(scores)), [column[x] for x in synsets]]
        losses = within.logsumexp(1) - right + _ACROSS_WORDS * (scores.logsumexp(1) - right)
        return losses @ torch.from_numpy(self._weights[numbers]).to(losses.device)
