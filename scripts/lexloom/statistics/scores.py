"""The tables of scores that every branch publishes."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from lexloom.files import artifacts

_CELL = dict.fromkeys(["split", "subset", "metric"], pa.string())
FIGURES = {**dict.fromkeys(["value", "low", "high"], pa.float64()), "n": pa.int64()}
SCORES = pa.schema({"method": pa.string(), **_CELL, **FIGURES})
COMPARISONS = pa.schema(
    {"method": pa.string(), "against": pa.string(), **_CELL, **FIGURES, "p": pa.float64()}
)


def write_rows(rows: Sequence[Mapping[str, Any]], schema: pa.Schema, path: Path) -> None:
    with artifacts.writing(path) as partial:
        pq.write_table(pa.Table.from_pylist(rows, schema), partial)
