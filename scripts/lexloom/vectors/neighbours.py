"""Nearest neighbours by cosine, a block of words at a time."""

import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexloom.vectors.lists import NeighbourLists
from lexloom.vectors.table import Matrix, WordVectors, unit

EXACT_UP_TO = 30_000
_BLOCK_CELLS = 2**24
_BLOCK_ROWS = 1024
_SAMPLE = 1000
Found = tuple[NDArray[Any], Matrix]  # for each query, rows of the pool and their scores


def nearest(
    vectors: WordVectors,
    top: int,
    *,
    hubness: int = 0,
    device: Any = None,
    exact_up_to: int = EXACT_UP_TO,
) -> NeighbourLists:
    """Each word's `top` neighbours, for words in alphabetical order; ties sort by word.

    With `hubness`, the score is CSLS (Conneau et al. 2018), halved to stay on the cosine's scale:
    the cosine less the two words' mean cosine to that many nearest neighbours, plus that mean over
    all words. Words that are near everything lose their advantage.

    With a `device` of torch's, that does the work. Else a large search goes through a shortlist.
    """
    units = unit(vectors.matrix)
    top, hubness = (min(x, len(units) - 1) for x in (top, hubness))
    is_large = device is None and len(units) > max(exact_up_to, _SAMPLE)
    if is_large and (listed := _shortlisted(units, max(top, hubness))):
        rows, scores = in_order(*listed)
        if hubness:
            crowding = _crowding(scores[:, :hubness])
            rows, scores = in_order(rows, scores - crowding[rows] - crowding[:, None])
        return NeighbourLists(vectors.words, rows[:, :top], scores[:, :top])
    if not hubness:
        return NeighbourLists(vectors.words, *_search(units, None, top, device))
    crowding = _crowding(_search(units, None, hubness, device)[1])
    rows, scores = _search(units, None, top, device, crowding)
    return NeighbourLists(vectors.words, *in_order(rows, scores - crowding[:, None]))


def nearest_among(queries: Matrix, pool: Matrix, top: int) -> list[list[int]]:
    """For each query, the closest rows of `pool`."""
    rows: list[list[int]] = _search(unit(queries), unit(pool), min(top, len(pool)))[0].tolist()
    return rows


def _shortlisted(units: Matrix, top: int) -> Found | None:
    if sys.platform != "linux":  # elsewhere, FAISS's OpenMP and torch's cannot be in one process
        return None
    from lexloom.vectors.shortlists import shortlists

    sample = np.random.default_rng(0).choice(len(units), _SAMPLE, replace=False)
    return shortlists(units, top, sample, _search(units[sample], units, 11)[0][:, 1:])


def _crowding(cosines: Matrix) -> Matrix:
    crowding: Matrix = (cosines.mean(1) - cosines.mean()) / 2
    return crowding


def in_order(rows: NDArray[Any], scores: Matrix) -> Found:
    order = np.lexsort((rows, -scores))
    return np.take_along_axis(rows, order, 1), np.take_along_axis(scores, order, 1)


def _search(
    units: Matrix, pool: Matrix | None, top: int, device: Any = None, less: Matrix | None = None
) -> Found:
    """Without a `pool`, among each other. `less` comes off the cosine to each of the pool."""

    def placed(values: Any) -> Any:
        if device is None or values is None:
            return values
        import torch

        return torch.from_numpy(values).to(device)

    queries, handicap = placed(units), placed(less)
    others = queries if pool is None else placed(pool)
    found = np.empty((len(queries), top), np.int32), np.empty((len(queries), top), np.float32)
    height = max(1, min(_BLOCK_ROWS, _BLOCK_CELLS // len(others)))
    for first in range(0, len(queries), height):
        block = queries[first : first + height] @ others.T
        if pool is None:
            block[range(len(block)), range(first, first + len(block))] = -np.inf
        if handicap is not None:
            block -= handicap
        for array, values in zip(found, _best(block, top), strict=True):
            array[first : first + height] = values
    return found


def _best(block: Any, top: int) -> Found:
    count, is_here = min(top + 1, block.shape[1]), isinstance(block, np.ndarray)
    if is_here:
        columns = np.argpartition(block, -count)[:, -count:]
        scores = np.take_along_axis(block, columns, 1)
    else:
        scores, columns = (x.cpu().numpy() for x in block.topk(count))
    columns, scores = in_order(columns, scores)
    # A tie for the last place is broken anyhow, so the few rows that have one are sorted in full.
    for row in np.flatnonzero(scores[:, -1] == scores[:, top - 1]) if count > top else ():
        whole = block[row] if is_here else block[row].cpu().numpy()
        columns[row] = np.argsort(-whole, kind="stable")[:count]
    return columns[:, :top], scores[:, :top]
