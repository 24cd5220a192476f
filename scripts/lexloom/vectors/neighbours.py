"""Exact nearest neighbours by cosine, a block of words at a time."""

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor

from lexloom.vectors.lists import NeighbourLists
from lexloom.vectors.table import Matrix, WordVectors

_BLOCK_CELLS = 2**25
_BLOCK_ROWS = 1024


def nearest(
    vectors: WordVectors, top: int, *, hubness: int = 0, device: torch.device | None = None
) -> NeighbourLists:
    """Each word's `top` neighbours, for words in alphabetical order; ties sort by word.

    With `hubness`, the score is CSLS (Conneau et al. 2018), halved to stay on the cosine's scale:
    the cosine less the two words' mean cosine to that many nearest neighbours, plus that mean over
    all words. Words that are near everything lose their advantage.
    """
    units = torch.nn.functional.normalize(torch.from_numpy(vectors.matrix).to(device))
    others = len(units) - 1
    crowding = None
    if hubness:
        means = [block.topk(min(hubness, others)).values.mean(1) for _, block in _cosines(units)]
        crowding = torch.cat(means)
        crowding = (crowding - crowding.mean()) / 2
    top = min(top, others)
    found = np.empty((len(units), top), np.int32), np.empty((len(units), top), np.float32)
    for rows, block in _cosines(units):
        if crowding is not None:
            block.sub_(crowding).sub_(crowding[rows, None])
        for array, values in zip(found, _best(block, top), strict=True):
            array[rows] = values.cpu().numpy()
    return NeighbourLists(vectors.words, *found)


def nearest_among(queries: Matrix, pool: Matrix, top: int) -> list[list[int]]:
    """For each query, the closest rows of `pool`."""
    own, others = (torch.nn.functional.normalize(torch.from_numpy(x)) for x in (queries, pool))
    return [row for _, block in _cosines(own, others) for row in _best(block, top)[0].tolist()]


def _cosines(units: Tensor, pool: Tensor | None = None) -> Iterator[tuple[slice, Tensor]]:
    """Without a `pool`, with each other; no vector is its own neighbour."""
    others = units if pool is None else pool
    height = max(1, min(_BLOCK_ROWS, _BLOCK_CELLS // len(others)))
    buffer = units.new_empty(height, len(others))
    for first in range(0, len(units), height):
        rows = slice(first, first + height)
        block = torch.mm(units[rows], others.T, out=buffer[: len(units[rows])])
        if pool is None:
            block.diagonal(first).fill_(-torch.inf)
        yield rows, block


def _best(block: Tensor, top: int) -> tuple[Tensor, Tensor]:
    scores, columns = block.topk(min(top + 1, block.shape[1]))
    # topk breaks ties anyhow, so the few rows that have any are sorted in full.
    tied = (scores[:, 1:] == scores[:, :-1]).any(1)
    exact = block[tied].sort(descending=True, stable=True)
    scores[tied], columns[tied] = exact.values[:, : top + 1], exact.indices[:, : top + 1]
    return columns[:, :top], scores[:, :top]
