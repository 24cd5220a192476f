"""Spearman's correlation, and bootstrap intervals over items."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.stats import rankdata

Floats = NDArray[np.float64]
_DRAWS = 2000
_MOST_CELLS = 2_000_000


class Figure(NamedTuple):
    value: float | None  # none where it is undefined, as for a constant
    low: float | None  # the 95% interval
    high: float | None
    n: int


def spearman(a: Floats, b: Floats) -> Any:
    """Along the last axis; NaN where either is constant."""
    x, y = (rankdata(values, axis=-1) - (values.shape[-1] + 1) / 2 for values in (a, b))
    with np.errstate(invalid="ignore"):
        return (x * y).sum(-1) / np.sqrt((x * x).sum(-1) * (y * y).sum(-1))


def bootstrap(statistic: Callable[[Floats, Floats], Any], a: Floats, b: Floats) -> Figure:
    """A statistic of paired values, with its percentile interval. The draws are fixed."""
    n = len(a)
    if n < 2 or np.isnan(value := float(statistic(a, b))):
        return Figure(None, None, None, n)
    draws = np.random.default_rng(0).integers(n, size=(min(_DRAWS, _MOST_CELLS // n + 100), n))
    low, high = np.nanpercentile(statistic(a[draws], b[draws]), [2.5, 97.5]).tolist()
    return Figure(value, low, high, n)
