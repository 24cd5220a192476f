"""Counts that outgrow memory: written by each shard, then summed a hash range at a time."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from lexloom.files.hashes import id_range, text_id
from lexloom.files.parquet import read_range

_ROWS_AT_ONCE = 1_000_000


class TallyWriter(pq.ParquetWriter):  # type: ignore[misc]
    """Writes counts under keys of strings. The first part of a key decides its range."""

    def __init__(self, path: Path, key: Sequence[str]) -> None:
        fields = {"hash": pa.int64(), **dict.fromkeys(key, pa.string()), "count": pa.int64()}
        super().__init__(path, pa.schema(fields), write_statistics=["hash"], use_dictionary=False)

    def add(self, counts: Mapping[tuple[str, ...], int]) -> None:
        if counts:
            columns = [*zip(*counts, strict=True), list(counts.values())]
            self.add_table(pa.table(columns, self.schema.names[1:]))

    def add_table(self, counts: pa.Table) -> None:
        """The key's columns and `count`. A key may repeat."""
        if len(counts):
            firsts = counts.column(0).combine_chunks().dictionary_encode()
            hashes = pa.array(map(text_id, firsts.dictionary.to_pylist())).take(firsts.indices)
            table = pa.table([hashes, *counts.columns], schema=self.schema)
            self.write_table(table.sort_by("hash"), 4096)


def totals(paths: Sequence[Path]) -> Iterator[pa.Table]:
    """Summed counts, in tables that each hold every row of the first key parts in them."""
    ranges = 1 + sum(pq.read_metadata(path).num_rows for path in paths) // _ROWS_AT_ONCE
    for part in range(ranges):
        table = read_range(paths, "hash", *id_range(part, ranges))
        key = table.column_names[1:-1]
        summed = table.group_by(key).aggregate([("count", "sum")])
        yield summed.select([*key, "count_sum"]).rename_columns([*key, "count"])
