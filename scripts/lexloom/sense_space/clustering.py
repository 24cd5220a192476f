"""Clustering one word's uses into senses, with no number of senses given."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from lexloom.vectors.table import Matrix, unit

MOST_USES = 5000  # of a word: time and memory grow by the square
Labels = NDArray[np.int64]
# It takes the uses' vectors and forms, and each one's chance of each of the dictionary's senses.
Clusterer = Callable[[Matrix, Sequence[str], Matrix | None], Labels]
_FAR, _ROUNDS = 0.1, 3
_SHARED_SPELLING, _NEAR_FORMS = 0.1, 0.65


def centres(vectors: Matrix, labels: Labels) -> Matrix:
    """The unit mean of each cluster."""
    return unit((labels == np.arange(labels.max() + 1)[:, None]).astype(np.float32) @ vectors)


def by_size(labels: NDArray[np.generic]) -> Labels:
    """Numbered from 0, the largest first; among equals, the one that comes first."""
    _, first, places, counts = np.unique(labels, True, True, True)
    numbers: Labels = np.argsort(np.lexsort((first, -counts)))[places]
    return numbers


def cluster(vectors: Matrix, likeness: float, fewest: int, smallest: float) -> Labels:
    """Groups join while their uses' mean cosine is above `likeness`.

    A sense needs `fewest` uses and the share `smallest`. It may have one use fewer if it is far
    from all the others, as a homonym is. The remaining uses go to the nearest sense.
    """
    from scipy.cluster import hierarchy  # slow to import, and settings import this module

    if len(vectors) < 2 * fewest:
        return np.zeros(len(vectors), np.int64)
    distances = (1 - vectors @ vectors.T)[np.triu_indices(len(vectors), 1)].clip(0)
    labels = by_size(hierarchy.fcluster(hierarchy.average(distances), 1 - likeness, "distance"))
    sizes, found = np.bincount(labels), centres(vectors, labels)
    is_large = sizes >= smallest * len(vectors)
    is_sense = is_large & (sizes >= fewest)
    is_sense[0] = True
    is_far = (found @ found[is_sense].T).max(1) < likeness - _FAR
    is_sense |= is_large & is_far & (sizes >= max(fewest - 1, 2))
    nearest = np.flatnonzero(is_sense)[(vectors @ found[is_sense].T).argmax(1)]
    return by_size(np.where(is_sense[labels], labels, nearest))


def joined(labels: Labels, vectors: Matrix, needed: Callable[[Labels], Matrix]) -> Labels:
    """Joins clusters, two at a time, while the cosine of two centres is above what they need."""
    while labels.max():
        found = centres(vectors, labels)
        if (margins := np.triu(found @ found.T - needed(labels), 1)).max() <= 0:
            break
        one, other = divmod(margins.argmax(), len(found))
        labels = by_size(np.where(labels == other, one, labels))
    return labels


def join_forms(labels: Labels, vectors: Matrix, forms: Sequence[str]) -> Labels:
    """Two near clusters that share hardly any spelling are apart by inflection or capitals.

    Far ones stay apart: "arms" are not only the plural of "arm".
    """
    spelling = np.unique(np.array(forms, object), return_inverse=True)[1]

    def needed(labels: Labels) -> Matrix:
        counts = np.zeros((labels.max() + 1, spelling.max() + 1))
        np.add.at(counts, (labels, spelling), 1)
        shares = counts / counts.sum(1, keepdims=True)
        overlap = np.minimum(shares[:, None], shares).sum(2)
        return np.where(overlap <= _SHARED_SPELLING, _NEAR_FORMS, np.inf)

    return joined(labels, vectors, needed)


def two_means(vectors: Matrix, sides: Matrix, anchors: Matrix | float = 0) -> NDArray[np.bool_]:
    """Which uses end on the second of two `sides`. Each side's anchor counts as a use of it."""
    for _ in range(_ROUNDS):
        is_second = vectors @ (sides[1] - sides[0]) > 0
        sides = unit(anchors + np.array([~is_second, is_second], np.float32) @ vectors)
    return np.asarray(is_second & ~is_second.all())
