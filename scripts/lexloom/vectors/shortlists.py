"""Likely neighbours among many words, found by FAISS on compressed vectors and scored exactly.

Every pair is compared, as word vectors cluster too loosely for a search by cells. How far they can
be compressed is measured on a sample.
"""

from collections.abc import Callable
from typing import Any

import faiss
import numpy as np
from numpy.typing import NDArray

from lexloom.terminal.progress import notice
from lexloom.vectors.table import Matrix

_RECALL = 0.992  # of the sample's first ten, which leaves a margin over 99% for the rest
_DIMENSIONS_A_CODE = (4, 2, 1)  # a code has four bits
_TRAINING_ROWS, _ROWS_AT_ONCE = 2048, 16_384


def shortlists(
    units: Matrix, top: int, sample: NDArray[np.intp], first_ten: NDArray[np.int32]
) -> tuple[NDArray[np.int32], Matrix] | None:
    """For each unit vector, the rows of well over `top` others, and their cosines to it.

    `first_ten` are the true neighbours of the rows in `sample`. None if too few of them are found.
    """
    count, width = units.shape
    length = min(2 * top + 100, count)
    for dimensions in _DIMENSIONS_A_CODE:
        search = _compress(units, dimensions)
        is_found = (search(units[sample], length)[:, :, None] == first_ten[:, None]).any(1)
        if is_found.mean() >= _RECALL:
            break
    else:
        return None
    notice(f"Shortlists hold {is_found.mean():.1%} of a sample's first ten neighbours.")
    found, cosines = np.empty((count, length), np.int32), np.empty((count, length), np.float32)
    for first in range(0, count, _ROWS_AT_ONCE):
        block = slice(first, first + _ROWS_AT_ONCE)
        found[block] = rows = search(units[block], length)
        pointers = map(faiss.swig_ptr, (cosines[block], units[block], units, rows))
        faiss.fvec_inner_products_by_idx(*pointers, width, *rows.shape)  # type: ignore[attr-defined]
    cosines[(found == np.arange(count)[:, None]) | (found < 0)] = -np.inf
    return found, cosines


def _compress(units: Matrix, dimensions: int) -> Callable[[Matrix, int], Any]:
    # Neither changes a query's ranking. They spend the bits on what varies, and spread it evenly.
    codes, centre = -(-units.shape[1] // dimensions), units.mean(0)
    noise = np.random.default_rng(0).standard_normal((codes * dimensions,) * 2)
    rotation = np.linalg.qr(noise)[0][: len(centre)].astype(np.float32)
    index = faiss.IndexPQFastScan(len(noise), codes, 4, faiss.METRIC_INNER_PRODUCT)
    index.pq.cp.min_points_per_centroid = 1
    index.train((units[:: 1 + len(units) // _TRAINING_ROWS] - centre) @ rotation)
    for first in range(0, len(units), _ROWS_AT_ONCE):
        index.add((units[first : first + _ROWS_AT_ONCE] - centre) @ rotation)
    return lambda queries, length: index.search(queries @ rotation, length)[1]
