"""The tables of scores that every branch publishes."""

import pyarrow as pa

_CELL = dict.fromkeys(["split", "subset", "metric"], pa.string())
FIGURES = {**dict.fromkeys(["value", "low", "high"], pa.float64()), "n": pa.int64()}
SCORES = pa.schema({"method": pa.string(), **_CELL, **FIGURES})
COMPARISONS = pa.schema(
    {"method": pa.string(), "against": pa.string(), **_CELL, **FIGURES, "p": pa.float64()}
)
