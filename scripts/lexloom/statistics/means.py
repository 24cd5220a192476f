"""Student's interval and paired test for a mean over queries."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtr, stdtrit


class Estimate(NamedTuple):
    value: float
    low: float | None  # the 95% interval; none from a single observation
    high: float | None
    p: float | None  # two-sided, against a mean of zero
    n: int


def estimate(values: NDArray[np.float64]) -> Estimate:
    """For a paired test, pass the differences."""
    mean, n = float(values.mean()), len(values)
    if n < 2:
        return Estimate(mean, None, None, None, n)
    error = float(values.std(ddof=1)) / n**0.5
    reach = float(stdtrit(n - 1, 0.975)) * error
    p = 2 * float(stdtr(n - 1, -abs(mean) / error)) if error else float(mean == 0)
    return Estimate(mean, mean - reach, mean + reach, p, n)
