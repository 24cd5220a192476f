"""The occurrence table that every branch encodes, beside its sentences.

`occurrences.parquet` has `id, word, pos, sentence_id, start, end`; ids count its rows, and a
word's rows are together. `sentences.parquet` has `id, text, document`, sorted by id.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from numpy.typing import NDArray

from lexloom.files.hashes import text_id

OCCURRENCES = "occurrences.parquet"
SENTENCES = "sentences.parquet"
SENTENCE_SCHEMA = pa.schema(
    {"id": pa.int64(), "text": pa.large_string(), "document": pa.large_string()}
)


def write_contexts(occurrences: pa.Table, corpus: Iterable[pa.RecordBatch], folder: Path) -> int:
    """Store the occurrences with the sentences that they need; returns how many those are."""
    pq.write_table(occurrences, folder / OCCURRENCES)
    wanted = np.sort(pc.unique(occurrences["sentence_id"]).to_numpy())
    with pq.ParquetWriter(folder / SENTENCES, SENTENCE_SCHEMA, compression="zstd") as writer:
        pending: list[pa.RecordBatch] = []
        for batch in corpus:
            ids = batch["id"].to_numpy()
            nearest = np.minimum(np.searchsorted(wanted, ids), len(wanted) - 1)
            pending.append(batch.filter(wanted[nearest] == ids))
            if len(pending) == 64:
                writer.write_table(pa.Table.from_batches(pending))
                pending = []
        writer.write_table(pa.Table.from_batches(pending, SENTENCE_SCHEMA))
    return len(wanted)


def write_spans(
    words: Sequence[str], pos: Sequence[str], spans: Sequence[tuple[str, int, int]], folder: Path
) -> None:
    """A table of occurrences that come with their texts, as `text, start, end`."""
    texts, starts, ends = zip(*spans, strict=True)
    ids = {text: text_id(text) for text in texts}
    places = {"sentence_id": [ids[text] for text in texts], "start": starts, "end": ends}
    occurrences = pa.table({"id": np.arange(len(words)), "word": words, "pos": pos, **places})
    sentences = pa.table([[*ids.values()], [*ids], [""] * len(ids)], schema=SENTENCE_SCHEMA)
    write_contexts(occurrences, sentences.sort_by("id").to_batches(), folder)


def write_words_alone(words: Sequence[str], pos: Sequence[str], folder: Path) -> None:
    """A table in which each word is the whole of its only sentence."""
    write_spans(words, pos, [(word, 0, len(word)) for word in words], folder)


def read_words(folder: Path) -> tuple[list[str], NDArray[np.int64]]:
    """The words in order, and bounds: word n has the ids from `bounds[n]` to `bounds[n + 1]`."""
    column = pq.read_table(folder / OCCURRENCES, columns=["word"])["word"].combine_chunks()
    runs = pc.run_end_encode(column)
    return runs.values.to_pylist(), np.concatenate([[0], runs.run_ends.to_numpy()])
