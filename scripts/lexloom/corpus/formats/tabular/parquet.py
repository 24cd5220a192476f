"""Parquet tables."""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.parquet as pq

from lexloom.corpus.formats.tabular import records
from lexloom.corpus.passages import Passage, Task
from lexloom.files.text import Source, damaged


def read(path: Source, task: Task) -> Iterator[Passage]:
    try:
        with path.open("rb") as stream, pq.ParquetFile(stream, pre_buffer=False) as file:
            if not file.metadata.num_rows:
                return
            names = file.schema_arrow.names
            sample = next(file.iter_batches(records.SAMPLE)).to_pylist()
            field = records.text_field(path, names, sample, task)
            wanted = [x for x in names if x == field or x.lower() in records.LABEL_NAMES]
            columns = names if task.whole else wanted
            rows = (row for x in file.iter_batches(1024, None, columns) for row in x.to_pylist())
            yield from records.passages(path, rows, field, task)
    except (pa.ArrowException, OSError) as error:
        raise damaged(path, error) from error
