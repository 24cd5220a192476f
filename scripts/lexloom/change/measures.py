"""What a method makes of each word. A word that it cannot measure has no row."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

FILE = "measures.parquet"
_SCHEMA = pa.schema(
    {"word": pa.string(), "score": pa.float64(), "noise": pa.float64(), "changed": pa.bool_()}
)


class Measure(NamedTuple):
    score: float  # higher is more change
    noise: float | None = None  # the distance to expect with the periods shuffled
    changed: bool | None = None  # none without that control


def write_measures(measures: Mapping[str, Measure], folder: Path) -> None:
    """The most changed first; ties sort by word."""
    order = sorted(measures, key=lambda word: (-measures[word].score, word))
    rows = [{"word": word, **measures[word]._asdict()} for word in order]
    pq.write_table(pa.Table.from_pylist(rows, _SCHEMA), folder / FILE)


def read_measures(folder: Path) -> dict[str, Measure]:
    return {row.pop("word"): Measure(**row) for row in pq.read_table(folder / FILE).to_pylist()}
