"""Likely neighbours among many words, found by FAISS on compressed vectors and scored exactly.

Every pair is compared, at two bits a dimension. Unlike a graph or cells, that needs no clusters in
the vectors, so its recall hardly depends on the model or the method.
"""

import faiss
import numpy as np
from numpy.typing import NDArray

from lexloom.vectors.table import Matrix

_TIMES, _MORE = 2, 100  # a shortlist's length, from the neighbours wanted
_TRAINING_ROWS = _QUERIES_AT_ONCE = 4096


def shortlists(units: Matrix, top: int) -> tuple[NDArray[np.int32], Matrix]:
    """For each unit vector, the rows of well over `top` others, and their cosines to it."""
    count, width = units.shape
    length = min(_TIMES * top + _MORE, count - 1) + 1
    # Neither changes a distance. They spend the bits on what varies, and spread it evenly.
    even, centre = width + width % 2, units.mean(0)
    rotation = np.linalg.qr(np.random.default_rng(0).standard_normal((even, even)))[0]

    def turned(rows: slice) -> Matrix:
        result: Matrix = (units[rows] - centre) @ rotation[:width].astype(np.float32)
        return result

    blocks = [slice(n, n + _QUERIES_AT_ONCE) for n in range(0, count, _QUERIES_AT_ONCE)]
    index = faiss.IndexPQFastScan(even, even // 2, 4)
    index.pq.cp.min_points_per_centroid = 1
    index.train(turned(slice(0, count, 1 + count // _TRAINING_ROWS)))
    for block in blocks:
        index.add(turned(block))
    found, cosines = np.empty((count, length), np.int32), np.empty((count, length), np.float32)
    for block in blocks:
        found[block] = rows = index.search(turned(block), length)[1]
        pointers = map(faiss.swig_ptr, (cosines[block], units[block], units, rows))
        faiss.fvec_inner_products_by_idx(*pointers, width, *rows.shape)  # type: ignore[attr-defined]
    cosines[(found == np.arange(count)[:, None]) | (found < 0)] = -np.inf
    return found, cosines
