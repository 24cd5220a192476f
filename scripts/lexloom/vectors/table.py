"""Word vectors, and their cached form."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

FILE = "vectors.parquet"
Matrix = NDArray[np.float32]


class WordVectors(NamedTuple):
    words: list[str]
    matrix: Matrix

    def sorted(self) -> "WordVectors":
        order = sorted(range(len(self.words)), key=self.words.__getitem__)
        return WordVectors([self.words[row] for row in order], self.matrix[order])


def unit(vectors: Matrix) -> Matrix:
    """Scaled to length 1 along the last axis; zero vectors stay zero."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    scaled: Matrix = vectors / np.maximum(lengths, 1e-30)
    return scaled


def write_vectors(vectors: WordVectors, folder: Path) -> None:
    values = vectors.matrix.astype(np.float32, copy=False).ravel()
    rows = pa.FixedSizeListArray.from_arrays(values, vectors.matrix.shape[1])
    table = pa.table({"word": vectors.words, "vector": rows})
    pq.write_table(table, folder / FILE, 4096, use_dictionary=False, compression="none")


def read_vectors(folder: Path) -> WordVectors:
    with pq.ParquetFile(folder / FILE) as file:
        width = file.schema_arrow.field("vector").type.list_size
        matrix = np.empty((file.metadata.num_rows, width), np.float32)
        words: list[str] = []
        for batch in file.iter_batches(4096):
            rows = slice(len(words), len(words) + len(batch))
            matrix[rows] = batch["vector"].flatten().to_numpy().reshape(-1, width)
            words += batch["word"].to_pylist()
    return WordVectors(words, matrix)
