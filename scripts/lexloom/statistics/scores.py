"""The tables of scores that every branch publishes."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import pyarrow as pa

from lexloom.files.parquet import write_rows
from lexloom.files.tables import write_tsv
from lexloom.statistics.headlines import Row

_CELL = dict.fromkeys(["split", "subset", "metric"], pa.string())
FIGURES = {**dict.fromkeys(["value", "low", "high"], pa.float64()), "n": pa.int64()}
SCORES = pa.schema({"method": pa.string(), **_CELL, **FIGURES})
COMPARISONS = pa.schema(
    {"method": pa.string(), "against": pa.string(), **_CELL, **FIGURES, "p": pa.float64()}
)


def write_scores(
    folder: Path,
    headline: Iterable[Sequence[object]],
    scores: list[Row],
    comparisons: list[Row] | None = None,
) -> None:
    """The `headline` is the table for people."""
    write_tsv(folder / "scores.tsv", headline)
    write_rows(scores, SCORES, folder / "scores.parquet")
    if comparisons is not None:
        write_rows(comparisons, COMPARISONS, folder / "comparisons.parquet")
