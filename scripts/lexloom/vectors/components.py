"""Principal components, and their removal (Mu and Viswanath 2018)."""

import numpy as np

from lexloom.vectors.table import Matrix


def principal_components(matrix: Matrix) -> tuple[Matrix, Matrix]:
    """Eigenvalues and eigenvectors of XᵀX, largest first."""
    values, vectors = np.linalg.eigh((matrix.T @ matrix).astype(np.float64))
    return values[::-1].astype(np.float32), vectors[:, ::-1].astype(np.float32)


def remove_components(matrix: Matrix, count: int) -> Matrix:
    top = principal_components(matrix)[1][:, :count]
    rest: Matrix = matrix - matrix @ top @ top.T
    return rest
