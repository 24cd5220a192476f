"""What a method makes of each word. A word that it cannot measure has no row."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

FILE = "measures.parquet"
_SCHEMA = pa.schema(
    {"word": pa.string(), "score": pa.float64(), "noise": pa.float64(), "changed": pa.bool_()}
    | {"chance": pa.float64(), "reason": pa.string()}
)


class Measure(NamedTuple):
    score: float  # higher is more change
    noise: float | None = None  # the distance to expect with the periods shuffled
    changed: bool | None = None  # none without that control
    chance: float | None = None  # that it has gained or lost a sense
    reason: str | None = None


def below(first: Mapping[str, Measure], screened: Mapping[str, Measure]) -> dict[str, Measure]:
    """The screen's other words follow in its order, with scores from 0 down to -1."""
    if not first:
        return dict(screened)
    reason = "its uses were not looked at: it is low in the first screening, or has too few"
    rest = [word for word in screened if word not in first]
    return {**first} | {
        x: Measure(-n / len(rest), None, None, None, reason) for n, x in enumerate(rest, 1)
    }


def write_measures(measures: Mapping[str, Measure], folder: Path) -> None:
    """The most changed first; ties sort by word."""
    order = sorted(measures, key=lambda word: (-measures[word].score, word))
    rows = [{"word": word, **measures[word]._asdict()} for word in order]
    pq.write_table(pa.Table.from_pylist(rows, _SCHEMA), folder / FILE)


def read_measures(folder: Path) -> dict[str, Measure]:
    return {row.pop("word"): Measure(**row) for row in pq.read_table(folder / FILE).to_pylist()}
