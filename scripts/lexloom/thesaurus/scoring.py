"""From per-query measures to scores with intervals, and paired comparisons."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexloom.statistics.means import estimate
from lexloom.statistics.scores import COMPARISONS, FIGURES, SCORES
from lexloom.statistics.splits import is_for_tuning
from lexloom.thesaurus.gold import Gold
from lexloom.thesaurus.metrics import METRICS, PerQuery

Row = dict[str, Any]
SCHEMAS = {
    "scores": SCORES,
    "by-frequency": pa.schema({"method": pa.string(), "frequency": pa.float64(), **FIGURES}),
    "comparisons": COMPARISONS,
}
_BANDS = 5


class Scorer:
    def __init__(self, gold: Gold, frequency: Mapping[str, int]) -> None:
        tuned = np.array([is_for_tuning(word) for word in gold], bool)
        everything = np.ones(len(gold), bool)
        self._frequency = np.array([frequency[word] for word in gold])
        # By rank, so that the halves stay halves when many words share the median.
        self._place = np.argsort(np.argsort(self._frequency, kind="stable")) / max(len(gold), 1)
        self._splits = {"all": everything, "tuned": tuned, "untuned": ~tuned}
        self._subsets = {"all": everything, "high": self._place >= 0.5, "low": self._place < 0.5}

    def _cells(self) -> Iterator[tuple[Row, NDArray[np.bool_]]]:
        for split, in_split in self._splits.items():
            for subset, in_subset in self._subsets.items():
                for metric in METRICS if (chosen := in_split & in_subset).any() else ():
                    yield {"split": split, "subset": subset, "metric": metric}, chosen

    def scores(self, method: str, measured: PerQuery) -> Iterator[Row]:
        for cell, chosen in self._cells():
            yield {"method": method, **cell, **_share(measured[cell["metric"]][chosen])}

    def compare(self, method: str, against: str, own: PerQuery, other: PerQuery) -> Iterator[Row]:
        for cell, chosen in self._cells():
            difference = estimate((own[cell["metric"]] - other[cell["metric"]])[chosen])
            yield {"method": method, "against": against, **cell, **difference._asdict()}

    def by_frequency(self, method: str, measured: PerQuery) -> Iterator[Row]:
        """MAP in each fifth of the queries, from the rarest up."""
        for band in range(_BANDS):
            if (chosen := (self._place * _BANDS).astype(int) == band).any():
                typical = float(np.median(self._frequency[chosen]))
                yield {"method": method, "frequency": typical, **_share(measured["MAP"][chosen])}


def _share(values: NDArray[np.float64]) -> Row:
    value, low, high, _, n = estimate(values)
    return {"value": value, "low": low and max(low, 0), "high": high and min(high, 100), "n": n}
