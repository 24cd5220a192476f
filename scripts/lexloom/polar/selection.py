"""Choosing a few of the axes (Mathew et al. 2020)."""

import numpy as np

from lexloom.vectors.table import Matrix, unit


def by_variance(variances: Matrix, count: int) -> list[int]:
    return [int(n) for n in np.argsort(-variances, kind="stable")[:count]]


def by_orthogonality(directions: Matrix, variances: Matrix, count: int) -> list[int]:
    """After the axis of most variance, each time the one with the least cosine to those chosen."""
    directions = unit(directions)
    chosen, overlap = by_variance(variances, 1), np.zeros(len(directions))
    while len(chosen) < min(count, len(directions)):
        overlap += np.abs(directions @ directions[chosen[-1]])
        overlap[chosen] = np.inf
        chosen.append(int(overlap.argmin()))
    return chosen


def variances(weights: Matrix, covariance: Matrix) -> Matrix:
    found: Matrix = np.maximum((weights @ covariance * weights).sum(1), 1e-20)
    return found
