"""Similarity order transformation (Artetxe et al. 2018) and principal component removal (Mu and
Viswanath 2018)."""

import numpy as np

from lexloom.change.methods import op
from lexloom.change.static.spaces import Spaces
from lexloom.vectors.components import principal_components, remove_components
from lexloom.vectors.table import Matrix, WordVectors


def similarity_order(matrix: Matrix, alpha: float) -> Matrix:
    """XQΛ^α, up to a constant. Directions that X does not use stay empty, whatever α."""
    values, vectors = principal_components(matrix)
    used = values > values[0] * 1e-7
    weights = np.where(used, values / values[0], 1) ** alpha * used
    transformed: Matrix = (matrix @ (vectors * weights)).astype(np.float32)
    return transformed


def postprocess(
    spaces: Spaces, *, centre: bool, pcr: int | None, sot: float | None, mode: str
) -> Spaces:
    """`sta` fits on both matrices stacked; `sep+pa` on each, and then aligns them again."""

    def transform(matrix: Matrix) -> Matrix:
        if centre or pcr is not None:
            matrix = remove_components(matrix - matrix.mean(0), pcr or 0)
        return matrix if sot is None else similarity_order(matrix, sot)

    first, second = spaces
    if mode == "sta":
        both = transform(np.concatenate([first.matrix, second.matrix]))
        cut = len(first.words)
        return WordVectors(first.words, both[:cut]), WordVectors(second.words, both[cut:])
    return op.align([WordVectors(words, transform(matrix)) for words, matrix in spaces])
