"""An instance: a word in its sentence, with candidates and what people chose."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from lexloom.contexts.marking import Marked
from lexloom.files.hashes import id_range, text_id

FILE = "instances.parquet"
SCHEMA = pa.schema(
    dict.fromkeys(["id", "split", "text"], pa.string())
    | dict.fromkeys(["start", "end"], pa.int32())
    | dict.fromkeys(["lemma", "pos"], pa.string())
    | {
        "candidates": pa.list_(pa.string()),
        "gold": pa.map_(pa.string(), pa.float64()),
        "levels": pa.map_(pa.string(), pa.string()),
    }
)


class Instance(NamedTuple):
    id: str
    split: str
    text: str
    start: int
    end: int
    lemma: str
    pos: str
    candidates: list[str]
    gold: dict[str, float]  # weights above zero
    levels: dict[str, str]  # CEFR levels of the lemma and the candidates

    @property
    def marked(self) -> Marked:
        return Marked(self.text, self.start, self.end)


def write_instances(instances: Sequence[Instance], path: Path) -> None:
    pq.write_table(pa.Table.from_pylist([x._asdict() for x in instances], SCHEMA), path)


def read_instances(folder: Path, shard: int = 0, shards: int = 1) -> list[Instance]:
    low, high = id_range(shard, shards)
    rows = pq.read_table(folder / FILE, columns=SCHEMA.names).to_pylist(maps_as_pydicts="strict")
    return [Instance(**row) for row in rows if low <= text_id(row["id"]) < high]
