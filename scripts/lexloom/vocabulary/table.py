"""The vocabulary on disk."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

FILE = "vocabulary.parquet"
LEFT_OUT = "left-out.parquet"
_SCHEMA = pa.schema(
    {
        "word": pa.string(),
        "pos": pa.string(),
        "frequency": pa.int64(),
        "sentences": pa.int64(),
        "forms": pa.list_(pa.string()),
        "uses": pa.list_(pa.string()),
        "openers": pa.bool_(),
        "exempt": pa.bool_(),
        "lemma": pa.string(),
    }
)


class Entry(NamedTuple):
    word: str
    pos: str
    frequency: int
    sentences: int
    forms: list[str]  # in lower case, commonest first
    uses: list[str]  # the parts of speech in which a token counts for this word
    openers: bool  # whether doubtful readings count: a sentence's first word, and headings
    exempt: bool = False  # from contexts.min: it is encoded in what few sentences it has
    lemma: str | None = None  # what the finder takes it for, where that is no real word


def write_vocabulary(entries: Sequence[Entry], folder: Path) -> None:
    rows = [entry._asdict() for entry in entries]
    pq.write_table(pa.Table.from_pylist(rows, _SCHEMA), folder / FILE)


def read_vocabulary(folder: Path) -> list[Entry]:
    return [Entry(**row) for row in pq.read_table(folder / FILE).to_pylist()]
