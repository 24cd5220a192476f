"""The gold standard on disk: each query word with its synonyms."""

from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

FILE = "gold.parquet"
Gold = dict[str, list[str]]


def write_gold(gold: Gold, folder: Path) -> None:
    schema = pa.schema({"word": pa.string(), "synonyms": pa.list_(pa.string())})
    pq.write_table(pa.table([list(gold), list(gold.values())], schema=schema), folder / FILE)


def read_gold(folder: Path) -> Gold:
    return {row["word"]: row["synonyms"] for row in pq.read_table(folder / FILE).to_pylist()}
