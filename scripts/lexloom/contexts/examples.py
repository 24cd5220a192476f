"""Sentences to show for each word."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from lexloom.contexts import table


def examples(contexts: Path, count: int) -> dict[str, list[dict[str, Any]]]:
    """The first of each word's sampled sentences: `text, start, end, document`."""
    _, bounds = table.read_words(contexts)
    place = np.arange(bounds[-1]) - np.repeat(bounds[:-1], np.diff(bounds))
    rows = pq.read_table(contexts / table.OCCURRENCES).filter(place < count)
    wanted = rows["sentence_id"].combine_chunks()
    with pq.ParquetFile(contexts / table.SENTENCES) as file:
        kept = (batch.filter(pc.is_in(batch["id"], wanted)) for batch in file.iter_batches())
        sentences = pa.Table.from_batches(kept, table.SENTENCE_SCHEMA)
    own = sentences.take(pc.index_in(wanted, sentences["id"]))
    shown = pa.table(
        {
            "text": own["text"],
            "start": rows["start"],
            "end": rows["end"],
            "document": own["document"],
        }
    )
    found = defaultdict(list)
    for word, example in zip(rows["word"].to_pylist(), shown.to_pylist(), strict=True):
        found[word].append(example)
    return found
