"""Each word should pick its synonym out of a batch (InfoNCE)."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import torch
from torch import Tensor, nn
from torch.nn import functional

from lexloom.encoder.batches import by_budget, make_windows
from lexloom.encoder.pieces import Splitter
from lexloom.sense_space.training.trainer import GROUP_TOKENS, Batch, Objective

if TYPE_CHECKING:  # the check of a GPU runs without wordfreq
    from lexloom.thesaurus.training.synonyms import Example, Synonyms

_PAIRS_A_BATCH = 128
_WIDTH = 512
_TEMPERATURE = 0.06
_DROPOUT = 0.2
_HEAD_RATE = 0.12  # of the adapters' rate
_FLATTENING, _LEAST_VARIANCE = 0.15, 0.1


def _batches(examples: Sequence["Example"], splitter: Splitter) -> Iterator[Batch]:
    for first in range(0, len(examples), 2 * _PAIRS_A_BATCH):
        batch = examples[first : first + 2 * _PAIRS_A_BATCH]
        windows = make_windows([x.text for x in batch], splitter)
        numbered = [x._replace(spans=[(first + n, at) for n, at in x.spans]) for x in windows]
        yield list(by_budget(numbered, GROUP_TOKENS))


class ToSynonyms(Objective):
    """The head starts as the principal components of the layers' mean."""

    mean: Tensor
    spread: Tensor
    components: Tensor

    def __init__(
        self, synonyms: "Synonyms", splitter: Splitter, layers: int, batches: int, seed: int
    ) -> None:
        super().__init__()
        self._synonyms, self._layers = synonyms.of_word, layers
        self._examples = list(synonyms.draw(batches * _PAIRS_A_BATCH, seed))
        self.batches = list(_batches(self._examples, splitter))

    def start(self, sample: Tensor) -> None:
        by_layer = (sample - sample.mean(0)).view(len(sample), self._layers, -1)
        spread = by_layer.std((0, 2), keepdim=True)
        mixed = (by_layer / spread).mean(1)
        variances, axes = torch.linalg.eigh(mixed.T @ mixed)
        axes = axes * (variances + _LEAST_VARIANCE * variances.mean()) ** -_FLATTENING
        axes = axes[:, -_WIDTH:] / (mixed @ axes[:, -_WIDTH:]).std() / self._layers
        self.register_buffer("mean", sample.mean(0))
        self.register_buffer("spread", spread.expand_as(by_layer)[0].flatten())
        self.register_buffer("components", axes.repeat(self._layers, 1))
        self.change = nn.Parameter(torch.zeros_like(self.components))

    def head(self) -> tuple[Tensor, Tensor]:
        return (self.components + _HEAD_RATE * self.change).T / self.spread, self.mean

    def forward(self, states: Tensor, numbers: list[int]) -> Tensor:
        standard = ((states - self.mean) / self.spread)[torch.tensor(numbers).argsort()]
        change = functional.dropout(standard, _DROPOUT) @ self.change
        vectors = functional.normalize(standard @ self.components + _HEAD_RATE * change)
        words, rows = [self._examples[n].word for n in sorted(numbers)], torch.arange(len(numbers))
        # A word's other synonyms are no wrong answers.
        is_ignored = torch.tensor([[y in self._synonyms[x] for y in words] for x in words])
        is_ignored[rows, rows ^ 1] = False
        scores = (vectors @ vectors.T).masked_fill(is_ignored.to(states.device), -torch.inf)
        return functional.cross_entropy(scores / _TEMPERATURE, (rows ^ 1).to(states.device))
