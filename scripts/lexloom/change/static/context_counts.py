"""Change as a shift in a word's mean context (Schütze 1998; Rodriguez et al. 2023).

Context words get one set of vectors from both periods together, so nothing needs aligning. Each
period is counted in two halves, and how well these agree tells how much of a distance is noise.
That keeps a word that is rare in one period from looking changed.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.linalg import svds

from lexloom.files.errors import LexloomError
from lexloom.vectors.table import Matrix, unit

Floats = NDArray[np.float64]
_CONTEXT_WORDS, _LEAST_COUNT = 15_000, 10
_SMOOTHING = 0.75  # of the contexts' counts in PMI (Levy et al. 2015)
_COMMON = 0.001  # a context word with this share of the text counts half (Arora et al. 2017)
_LEAST_AGREEMENT = 0.2
_LEAST_NOISE = 0.03  # even in endless text, topics move a word so far
_LINES_AT_ONCE = 100_000


class Shifts(NamedTuple):
    distance: Floats  # as it would be without noise
    noise: Floats  # the distance as it would be without change
    widening: Floats  # how much more varied a word's contexts are in one period, from 0 to 1


def context_words(counts: Counter[str]) -> list[str]:
    common = sorted(counts, key=lambda word: (-counts[word], word))[:_CONTEXT_WORDS]
    if len(words := [word for word in common if counts[word] >= _LEAST_COUNT]) < 3:
        raise LexloomError(f"Fewer than three words occur {_LEAST_COUNT} times. Give more text.")
    return words


def count_halves(
    lines: Iterable[list[str]], number_of: Mapping[str, int], contexts: int, window: int
) -> list[sparse.csr_array]:
    """Words × the first `contexts` of them, in the even and the odd lines. Near ones weigh more."""
    halves = [sparse.csr_array((len(number_of), contexts), dtype=np.float32) for _ in range(2)]
    stream = iter(lines)
    while batch := list(islice(stream, _LINES_AT_ONCE)):
        for half in (0, 1):
            sentences = batch[half::2]
            words = np.array([number_of.get(x, -1) for line in sentences for x in line], np.int32)
            line = np.repeat(np.arange(len(sentences)), list(map(len, sentences)))
            for step in range(1, window + 1):
                a, b = words[step:], words[:-step]
                near = (line[step:] == line[:-step]) & (a >= 0) & (b >= 0) & (a != b)
                rows, columns = (np.concatenate([x[near], y[near]]) for x, y in ((a, b), (b, a)))
                cells = (rows[columns < contexts], columns[columns < contexts])
                weights = np.full(len(cells[0]), 1 - (step - 1) / window, np.float32)
                halves[half] += sparse.csr_array((weights, cells), halves[half].shape)
    return halves


def context_vectors(counts: sparse.csr_array, dimensions: int) -> Matrix:
    """Positive PMI of a square table of counts, reduced by SVD."""
    cells, smoothed = counts.tocoo(), counts.sum(0) ** _SMOOTHING
    expected = counts.sum(1)[cells.row] * (smoothed / smoothed.sum())[cells.col]
    cells.data = np.log(cells.data / expected).clip(0).astype(np.float32)
    cells.eliminate_zeros()
    if not cells.nnz:
        raise LexloomError("No two frequent words share a sentence. Give running text.")
    size = counts.shape[0]
    left, values, _ = svds(cells.tocsr(), min(dimensions, size - 1), v0=np.ones(size, np.float32))
    vectors = left * values**0.5
    return unit(vectors - vectors.mean(0))


def shifts(
    periods: Sequence[Sequence[sparse.csr_array]], rows: Sequence[int], dimensions: int
) -> Shifts:
    both = sum(half for halves in periods for half in halves)
    vectors = context_vectors(both[: both.shape[1]], dimensions)  # type: ignore[index, union-attr]
    totals = [first.sum(0) + second.sum(0) for first, second in periods]
    weights = _COMMON / (_COMMON + sum(totals) / np.sum(totals))
    weighted, means, agreements, lengths = weights[:, None] * vectors, [], [], []
    for halves, total in zip(periods, totals, strict=True):
        usual = total @ weighted / (total @ weights)  # its genre and spelling move every word
        first, second = (half[list(rows)] for half in halves)
        one, other, mean = (
            (x @ weighted - (mass := (x @ weights)[:, None]) * usual) / mass.clip(1e-9)
            for x in (first, second, first + second)
        )
        shared = (one * other).sum(1)
        agreement = shared / (mean * mean).sum(1).clip(1e-12)
        lengths.append(np.sqrt(shared.clip(1e-6)))  # varied contexts have a short mean
        means.append(unit(mean))
        agreements.append(agreement.clip(_LEAST_AGREEMENT, 1))
    ceiling = np.sqrt(agreements[0] * agreements[1], dtype=np.float64)
    widening = np.abs(lengths[0] - lengths[1]) / (lengths[0] + lengths[1])
    # In a few uses, the lengths are noise.
    widening *= (np.minimum(*agreements) - _LEAST_AGREEMENT) / (1 - _LEAST_AGREEMENT)
    return Shifts(1 - (means[0] * means[1]).sum(1) / ceiling, 1 - ceiling, widening)


def as_weighed(found: Shifts) -> dict[str, Floats]:
    """The evidence of change. A distance counts by how far it stands above its noise."""
    excess = np.arcsinh(found.distance / (found.noise + _LEAST_NOISE))
    return {"excess": excess, "noise": found.noise, "widening": found.widening}
