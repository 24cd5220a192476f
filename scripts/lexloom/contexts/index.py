"""Where each vocabulary word occurs: its first place in every sentence that has it."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from lexloom.vocabulary.numbered import NumberedText
from lexloom.vocabulary.table import Entry

FILE = "index.parquet"
_SCHEMA = pa.schema(dict.fromkeys(["rank", "sentence_id", "start", "end", "length"], pa.int64()))


def rarest_first(vocabulary: Iterable[Entry]) -> list[Entry]:
    """The order that the index's `rank` refers to."""
    return sorted(vocabulary, key=lambda entry: (entry.sentences, entry.word))


def write_index(text: NumberedText, vocabulary: Sequence[Entry], path: Path) -> None:
    """Write runs sorted by rank, so that a band of words can be read without the rest."""
    entries = rarest_first(vocabulary)
    rank_of = text.entry_numbers(entries)
    size_of = pc.utf8_length(text.table["form"]).to_numpy().astype(np.int64)
    with pq.ParquetWriter(path, _SCHEMA) as writer:
        for part in text.parts():
            tokens = np.flatnonzero(rank_of[part.readings] >= 0)
            cells = rank_of[part.readings[tokens]] * len(part.ids) + part.sentence[tokens]
            firsts = tokens[np.unique(cells, return_index=True)[1]]
            readings, starts, owner = (
                x[firsts] for x in (part.readings, part.starts, part.sentence)
            )
            ends = starts + size_of[readings]
            columns = [rank_of[readings], part.ids[owner], starts, ends, part.lengths[owner]]
            writer.write_table(pa.table(columns, schema=_SCHEMA), 16_384)
