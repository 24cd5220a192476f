"""Where each vocabulary word occurs: its first place in every sentence that has it."""

from array import array
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from lexloom.lexicon.parts_of_speech import Word
from lexloom.vocabulary.finder import Found
from lexloom.vocabulary.table import Entry

FILE = "index.parquet"
_SCHEMA = pa.schema(dict.fromkeys(["rank", "sentence_id", "start", "end", "length"], pa.int64()))
_RUN_VALUES = 5_000_000


def rarest_first(vocabulary: Iterable[Entry]) -> list[Entry]:
    """The order that the index's `rank` refers to."""
    return sorted(vocabulary, key=lambda entry: (entry.sentences, entry.word))


def write_index(
    sentences: Iterable[tuple[int, Found]], vocabulary: Sequence[Entry], path: Path
) -> None:
    """Write runs sorted by rank, so that a band of words can be read without the rest."""
    entries = rarest_first(vocabulary)
    ranks = {Word(entry.word, pos): n for n, entry in enumerate(entries) for pos in entry.uses}
    values = array("q")
    with pq.ParquetWriter(path, _SCHEMA) as writer:
        for sentence_id, found in sentences:
            seen = set()
            for place, rank in enumerate(map(ranks.get, found.words)):
                if rank is None or rank in seen:
                    continue
                if place == 0 and found.doubtful_opener and not entries[rank].openers:
                    continue
                seen.add(rank)
                start = found.starts[place]
                end = start + len(found.forms[place])
                values.extend((rank, sentence_id, start, end, len(found.words)))
            if len(values) > _RUN_VALUES:
                _write_run(writer, values)
                values = array("q")
        _write_run(writer, values)


def _write_run(writer: pq.ParquetWriter, values: "array[int]") -> None:
    columns = np.array(values, np.int64).reshape(-1, len(_SCHEMA)).T
    writer.write_table(pa.table(list(columns), schema=_SCHEMA).sort_by("rank"), 16_384)
