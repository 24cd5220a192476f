"""Parquet tables: from rows, and in part if they are too big to read whole."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq


def read_range(
    paths: Sequence[Path], column: str, low: int, high: int, columns: list[str] | None = None
) -> pa.Table:
    """The rows with `low <= column < high`. Arrow's filters are slower on narrow ranges."""
    parts = []
    for path in paths:
        with pq.ParquetFile(path, pre_buffer=False) as file:
            parts.append(file.schema_arrow.empty_table().select(columns or file.schema_arrow.names))
            index = file.schema.names.index(column)
            for group in range(file.num_row_groups):
                bounds = file.metadata.row_group(group).column(index).statistics
                if bounds and bounds.has_min_max and bounds.min < high and bounds.max >= low:
                    rows = file.read_row_group(group, columns)
                    values = rows[column].to_numpy()
                    is_whole = low <= bounds.min and bounds.max < high
                    parts.append(
                        rows if is_whole else rows.filter((low <= values) & (values < high))
                    )
    return pa.concat_tables(parts)


def write_rows(rows: Sequence[Mapping[str, Any]], schema: pa.Schema, path: Path) -> None:
    pq.write_table(pa.Table.from_pylist(rows, schema), path)
