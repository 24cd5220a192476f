"""The change of basis (Aᵀ)⁺ of Engler et al. (2022): the axes' values add up to the vector."""

import numpy as np

from lexloom.vectors.table import Matrix

_NOISE = 1e-5  # a layer norm leaves one direction empty, and rounding alone fills it


def weights(directions: Matrix, covariance: Matrix) -> Matrix:
    return np.linalg.pinv(directions.T.astype(np.float64), _NOISE).astype(np.float32)
