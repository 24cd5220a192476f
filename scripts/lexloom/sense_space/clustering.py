"""Clustering one word's uses into senses, with no number of senses given."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.cluster import hierarchy

from lexloom.vectors.table import Matrix, unit

Labels = NDArray[np.int64]


def centres(vectors: Matrix, labels: Labels) -> Matrix:
    """The unit mean of each cluster."""
    return unit((labels == np.arange(labels.max() + 1)[:, None]).astype(np.float32) @ vectors)


def by_size(labels: NDArray[np.generic]) -> Labels:
    """Numbered from 0, the largest first; among equals, the one that comes first."""
    _, first, own, counts = np.unique(labels, True, True, True)
    numbers: Labels = np.argsort(np.lexsort((first, -counts)))[own]
    return numbers


def cluster(vectors: Matrix, likeness: float, fewest: int, smallest: float) -> Labels:
    if len(vectors) < 2 * fewest:
        return np.zeros(len(vectors), np.int64)
    distances = (1 - vectors @ vectors.T)[np.triu_indices(len(vectors), 1)].clip(0)
    labels = by_size(hierarchy.fcluster(hierarchy.average(distances), 1 - likeness, "distance"))
    large = max((np.bincount(labels) >= max(fewest, smallest * len(vectors))).sum(), 1)
    return by_size((vectors @ centres(vectors, labels)[:large].T).argmax(1))


def join_forms(labels: Labels, vectors: Matrix, forms: Sequence[str]) -> Labels:
    return labels
