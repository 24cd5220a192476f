"""Each axis on its own: the projection onto it, in standard deviations of the examples."""

import numpy as np

from lexloom.polar.selection import variances
from lexloom.vectors.table import Matrix

IS_STANDARDISED = True


def weights(directions: Matrix, covariance: Matrix) -> Matrix:
    return directions / variances(directions, covariance)[:, None] ** np.float32(0.5)
