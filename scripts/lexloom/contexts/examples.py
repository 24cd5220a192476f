"""Occurrences in their sentences."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow.parquet as pq
from numpy.typing import NDArray

from lexloom.contexts import table
from lexloom.corpus.documents import named


class Uses:
    def __init__(self, contexts: Path, files: Sequence[str]) -> None:
        """`files` are the names of the corpus's."""
        columns = ["sentence_id", "start", "end"]
        self._rows = pq.read_table(contexts / table.OCCURRENCES, columns=columns).combine_chunks()
        self._sentences = pq.read_table(contexts / table.SENTENCES).combine_chunks()
        self._files = files

    def of(self, ids: NDArray[np.int64]) -> list[dict[str, Any]]:
        """`text, start, end, document`."""
        numbers, starts, ends = (column.to_pylist() for column in self._rows.take(ids))
        found = self._sentences.take(np.searchsorted(self._sentences["id"].to_numpy(), numbers))
        return [
            {
                "text": x["text"],
                "start": start,
                "end": end,
                "document": named(x["document"], self._files),
            }
            for x, start, end in zip(found.to_pylist(), starts, ends, strict=True)
        ]
