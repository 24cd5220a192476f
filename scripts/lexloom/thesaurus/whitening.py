"""Word vectors in a space where context counts for less than the word itself.

Directions in which one word's tokens vary carry position, syntax and topic. Shrinking them
(within-class covariance normalisation) leaves what tells words apart.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from lexloom.thesaurus.tokens import Block
from lexloom.vectors.table import Matrix, unit

_LEAST_FLOOR = 1e-3
_WORDS_A_DROPPED_COMPONENT = 100


def means_and_transform(blocks: Iterable[Block], power: float) -> tuple[Matrix, Matrix]:
    """Each word's mean, and the within-word covariance raised to `-power / 2`."""
    means, scatter, freedom = [], np.zeros(()), 0
    for block in blocks:
        means.append(block.means())
        deviations = block.vectors - np.repeat(means[-1], np.diff(block.bounds), axis=0)
        scatter = scatter + (deviations.T @ deviations).astype(np.float64)
        freedom += len(deviations) - len(means[-1])
    variances, axes = np.linalg.eigh(scatter / max(np.trace(scatter) / len(scatter), 1e-30))
    # With few tokens, small variances are underestimated; with none, nothing is known.
    floor = max(_LEAST_FLOOR, len(variances) / max(freedom, 1))
    transform = axes * (variances.clip(0) + floor) ** (-power / 2)
    return np.concatenate(means), transform.astype(np.float32)


def drop_components(vectors: Matrix, count: int) -> Matrix:
    """Remove the first principal components (Mu and Viswanath 2018), if there are words enough."""
    count = min(count, len(vectors) // _WORDS_A_DROPPED_COMPONENT, vectors.shape[1] - 1)
    top = np.linalg.eigh(vectors.T @ vectors).eigenvectors[:, ::-1][:, :count]
    remaining: Matrix = vectors - vectors @ top @ top.T
    return remaining


def centred_direction(vectors: Matrix, transform: Matrix) -> Matrix:
    return unit((vectors - vectors.mean(0)) @ transform)


def transformed_words(
    blocks: Iterable[Block], centre: Matrix, transform: Matrix
) -> Iterator[Matrix]:
    """Each word's token vectors in the whitened space."""
    for vectors, bounds in blocks:
        yield from Block((vectors - centre) @ transform, bounds).by_word()
