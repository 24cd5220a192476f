"""Putting each neighbour list's scores on a common scale, as ranx defines them."""

from collections.abc import Callable

import numpy as np

Scores = np.ma.MaskedArray  # a list a row, best first; the ends of short lists are masked
_TINY = 1e-9


def _divide(scores: Scores, scale: Scores) -> Scores:
    return np.ma.array(scores / np.ma.maximum(scale, _TINY))


def min_max(scores: Scores) -> Scores:
    return by_max(scores - scores.min(1, keepdims=True))


def by_max(scores: Scores) -> Scores:
    return _divide(scores, scores.max(1, keepdims=True))


def by_sum(scores: Scores) -> Scores:
    shifted = scores - scores.min(1, keepdims=True)
    return _divide(shifted, shifted.sum(1, keepdims=True))


def z_score(scores: Scores) -> Scores:
    centred = scores - scores.mean(1, keepdims=True)
    return _divide(centred, scores.std(1, keepdims=True))


def by_rank(scores: Scores) -> Scores:
    lengths = np.maximum(scores.count(1, keepdims=True), 1)
    return np.ma.array(1 - np.arange(scores.shape[1]) / lengths, mask=scores.mask)


NORMALISATIONS: dict[str, Callable[[Scores], Scores]] = {
    "min-max": min_max,
    "max": by_max,
    "sum": by_sum,
    "z-score": z_score,
    "rank": by_rank,
    "none": lambda scores: scores,
}
